package check

import (
	"path"
	"slices"
	"strings"

	"example.com/gameruntime/internal/desc"
	"example.com/gameruntime/internal/diag"
	"example.com/gameruntime/internal/lua"
	"example.com/gameruntime/internal/spell"
	"example.com/gameruntime/luabind"
	"example.com/gameruntime/project"
)

// vmModules come with the VM or the engine, so require finds them in no file.
var vmModules = strings.Fields(`_G bit coroutine debug ffi io jit math os package string table table.new table.clear utf8`)

func extension(file string) string { return strings.ToLower(strings.TrimPrefix(path.Ext(file), ".")) }

func (c *checker) scripts(entries []*project.Entry) {
	c.outlines = map[string]lua.Outline{}
	api := newAPI(c.API)
	for _, e := range entries {
		if !slices.Contains([]string{"lua", "script", "gui_script", "render_script"}, extension(e.Path)) || e.Errors != nil {
			continue
		}
		source, err := c.project.ReadFile(e.Path)
		if err == nil {
			c.outlines[e.Path], err = luabind.Outline(e.Path, source)
		}
		if c.fail(diag.Pos{File: e.Path}.Wrap(err)); err != nil {
			delete(c.outlines, e.Path)
		}
		for _, name := range c.outlines[e.Path].Assigned {
			api.assigned[name] = true
		}
	}
	for _, e := range entries {
		// A library's calls to other engines and versions are its author's business.
		if e.Own {
			c.uses(e, api)
		}
	}
}

func (c *checker) uses(e *project.Entry, api *api) {
	uses, tested := c.outlines[e.Path].Uses, map[string]bool{}
	for _, use := range uses {
		tested[use.Name] = tested[use.Name] || use.Tested
	}
	for _, use := range uses {
		at := diag.Pos{File: e.Path, Line: use.Line}
		switch module, member, unknown := api.unknown(use.Name); {
		case use.Name == "require" && use.Argument != "":
			c.require(e, use.Argument, at, api)
		case unknown && !tested[module+"."+member]:
			c.unknownMember(module, member, at, api)
		case slices.Contains(resourceProperties, use.Name) && use.Argument != "":
			c.failIfUsed(e, c.project.Verify(desc.Ref{Path: use.Argument, At: at}))
		}
	}
}

var resourceProperties = strings.Fields(`resource.atlas resource.buffer resource.font resource.material
	resource.render_target resource.texture resource.tile_source`)

func (c *checker) require(e *project.Entry, module string, at diag.Pos, api *api) {
	if _, ours := api.members[module]; ours || api.required[module] || slices.Contains(vmModules, module) ||
		strings.HasPrefix(module, "jit.") || api.assigned["package.loaded."+module] || api.assigned["package.preload."+module] {
		return
	}
	c.failIfUsed(e, c.project.Verify(desc.Ref{Path: "/" + strings.TrimLeft(strings.ReplaceAll(module, ".", "/"), "/") + ".lua", At: at}))
}

// unknownMember tells a slip from a function of Defold's that we lack.
func (c *checker) unknownMember(module, member string, at diag.Pos, api *api) {
	names := api.members[module]
	if nearest := spell.Nearest(member, names); spell.Distance(member, nearest) <= max(2, len(member)/5) {
		c.fail(at.Errorf("%s.%s does not exist; did you mean %s.%s?", module, member, module, nearest))
	} else {
		c.warn(at.Errorf("%s.%s does not exist, or is not supported%s", module, member, spell.Hint(member, names)))
	}
}

// api is the names that scripts can reach.
type api struct {
	// members are those of each global module, with its submodules.
	members  map[string][]string
	required map[string]bool
	// assigned are the names that the project's scripts make or replace.
	assigned map[string]bool
}

func newAPI(modules []lua.Module) *api {
	a := &api{map[string][]string{}, map[string]bool{}, map[string]bool{}}
	for _, module := range modules {
		if a.required[module.Name] = module.Required; module.Required || module.Name == "" {
			continue
		}
		for _, function := range module.Functions {
			a.members[module.Name] = append(a.members[module.Name], function.Name())
		}
		for _, constant := range module.Constants {
			a.members[module.Name] = append(a.members[module.Name], constant.Name)
		}
		if dot := strings.LastIndex(module.Name, "."); dot >= 0 {
			a.members[module.Name[:dot]] = append(a.members[module.Name[:dot]], module.Name[dot+1:])
		}
	}
	return a
}

// unknown returns the first part of a dotted name that its module lacks.
func (a *api) unknown(name string) (module, member string, found bool) {
	parts := strings.Split(name, ".")
	module = parts[0]
	for _, member := range parts[1:] {
		// Lua's own modules are declared only as far as we change them.
		if a.members[module] == nil || a.assigned[module] || a.assigned["_G."+module] || a.assigned[module+"."+member] || slices.Contains(vmModules, module) {
			break
		}
		if !slices.Contains(a.members[module], member) {
			return module, member, true
		}
		module += "." + member
	}
	return "", "", false
}

// properties returns the go.property names of a script, if it could be read.
func (c *checker) properties(script string) (names []string, known bool) {
	outline, known := c.outlines[script]
	for _, use := range outline.Uses {
		if use.Name == "go.property" {
			names, known = append(names, use.Argument), known && use.Argument != ""
		}
	}
	return names, known
}
