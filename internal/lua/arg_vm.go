package lua

// VM returns the VM that the argument came from.
func (a Arg) VM() VM { return a.call.VM }
