package sprite

import (
	"example.com/gameruntime/internal/component/surface"
	"example.com/gameruntime/internal/draw"
	"example.com/gameruntime/internal/value"
	"example.com/gameruntime/internal/vmath"
	"example.com/gameruntime/runtime"
)

type system struct {
	sprites   runtime.List[*Sprite]
	subpixels bool
	// animating is false while no sprite can be playing.
	animating bool
	finished  []*Sprite
	report    value.Table
	// piece is where one sprite's vertices are put together.
	piece draw.Piece
}

func newSystem(w *runtime.World) runtime.System {
	return &system{subpixels: w.Engine().Settings.Bool("sprite.subpixels")}
}

// Update advances every flipbook, and only then reports those that ended.
func (s *system) Update(dt float32) {
	if !s.animating {
		return
	}
	s.animating = false
	for _, sprite := range s.sprites.Items {
		if !sprite.player.Playing {
			continue
		}
		s.animating = true
		if sprite.Active() && sprite.Player().Advance(dt) {
			s.finished = append(s.finished, sprite)
		}
	}
	for _, sprite := range s.finished {
		sprite.reportDone()
	}
	clear(s.finished)
	s.finished = s.finished[:0]
}

// Draw submits the sprites. Runs that share a look skip the search for a batch.
func (s *system) Draw(scene *draw.Scene) {
	var (
		scratch       vmath.Mat4
		batch         draw.Batch
		lastLook      *look
		lastConstants uint64
	)
	for i, sprite := range s.sprites.Items {
		if !sprite.Active() {
			continue
		}
		if sprite.player.Sync(sprite.Atlas()) {
			s.animating = true
		}
		reach := sprite.reach()
		if reach == 0 {
			continue
		}
		if constants := sprite.constants(); sprite.look != lastLook || constants.Key() != lastConstants {
			batch, lastLook, lastConstants = s.batch(scene, sprite.look, constants), sprite.look, constants.Key()
		}
		m := sprite.DrawnMatrix(&scratch)
		scale := vmath.Abs(m[0]) + vmath.Abs(m[1]) + vmath.Abs(m[2]) + vmath.Abs(m[4]) + vmath.Abs(m[5]) + vmath.Abs(m[6])
		batch.Add(vmath.Vec3{X: m[12], Y: m[13], Z: m[14]}, reach*scale+1, i)
	}
}

// reach bounds how far the sprite lies from its position along either of its
// axes. It is 0 for a sprite that shows nothing.
func (s *Sprite) reach() float32 {
	size, offCentre := s.size(), float32(0)
	if image := s.player.Image; image != nil {
		offCentre = vmath.Abs(image.Pivot.X) + vmath.Abs(image.Pivot.Y)
	} else if s.Atlas().Texture != nil {
		return 0
	}
	return (0.5 + offCentre) * (vmath.Abs(size.X*s.stretch.X) + vmath.Abs(size.Y*s.stretch.Y))
}

func (s *system) batch(scene *draw.Scene, look *look, constants *draw.Constants) draw.Batch {
	state := draw.State{Material: look.material, Constants: constants, Blend: look.blend}
	for i, sheet := range look.sheets {
		state.Textures[surface.Unit(look.material, sheet.sampler, i)] = sheet.atlas.Texture
	}
	return scene.Batch(&state, s)
}
