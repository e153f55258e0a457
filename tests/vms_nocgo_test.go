//go:build !cgo

package tests

var vms = []string{"gopher"}
