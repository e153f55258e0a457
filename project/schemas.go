package project

import "example.com/gameruntime/project/internal/format"

// JSONSchemas returns the JSON Schemas of the YAML files by resource type:
// that of "go" describes "*.go.yaml".
func JSONSchemas() (map[string][]byte, error) { return format.JSONSchemas() }
