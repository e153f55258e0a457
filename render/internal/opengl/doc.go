// Package opengl is the draw.Device for OpenGL 3.3 core. It needs cgo.
package opengl
