package surface

import (
	"example.com/gameruntime/internal/asset"
	"example.com/gameruntime/internal/value"
	"example.com/gameruntime/runtime"
)

// Replace points a component's field at the resource that a hash names. If that
// cannot be loaded, the field stays as it was.
func Replace[T any](w *runtime.World, kind *asset.Kind[T], field **T, v value.Value) error {
	resource, err := Use(w, kind, v)
	if err == nil {
		*field = resource
	}
	return err
}
