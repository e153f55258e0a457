package luabind

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"example.com/gameruntime/internal/lua"
	"example.com/gameruntime/internal/value"
)

var _ = onNewHost(func(h *host) error {
	return h.runHelper("require", h.private(lua.Func("find(name: string): function|string", "", h.findModule)))
})

// modulePath returns the file of a module: "a.b" is /a/b.lua.
func modulePath(name string) string {
	return "/" + strings.TrimLeft(strings.ReplaceAll(name, ".", "/"), "/") + ".lua"
}

// findModule returns a module's chunk; or why it was not found; or nil and why it is broken.
func (h *host) findModule(c *lua.Call) {
	name := c.Arg(1).Text()
	path := modulePath(name)
	source, err := h.Project.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		c.Return(value.String(fmt.Sprintf("\n\tno file '%s' (%v)", name, err)))
		return
	}
	var chunk value.Value
	if err == nil {
		chunk, err = h.vm.Load(source, path)
	}
	if c.Return(chunk); err != nil {
		c.Return(value.String(err.Error()))
	}
}
