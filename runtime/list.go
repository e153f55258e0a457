package runtime

// List is a dense list of a system's components. Removing one moves the last
// into its place, as in Defold. A component can be in one List.
type List[T Component] struct{ Items []T }

// Add appends a component.
func (l *List[T]) Add(component T) {
	component.Core().listIndex = int32(len(l.Items))
	l.Items = append(l.Items, component)
}

// Remove takes out a component that was added.
func (l *List[T]) Remove(component T) {
	i, last := component.Core().listIndex, len(l.Items)-1
	l.Items[i] = l.Items[last]
	l.Items[i].Core().listIndex = i
	clear(l.Items[last:])
	l.Items = l.Items[:last]
}
