package game

import (
	"example.com/gameruntime/internal/diag"
	"example.com/gameruntime/project"
)

// ProjectOptions returns the options that bear on opening a project.
func (o *Options) ProjectOptions(log *diag.Log) project.Options {
	return project.Options{Config: o.overrides(), Libs: o.Libs, Sandbox: o.Sandbox, Log: log}
}
