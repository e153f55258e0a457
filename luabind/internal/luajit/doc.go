// Package luajit implements lua.VM on the system's LuaJIT, which it loads at
// run time.
package luajit
