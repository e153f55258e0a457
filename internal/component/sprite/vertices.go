package sprite

import (
	"math"

	"example.com/gameruntime/internal/atlas"
	"example.com/gameruntime/internal/draw"
	"example.com/gameruntime/internal/vmath"
)

// wholeImage is the frame of a sprite that has no atlas.
var wholeImage = atlas.Image{Region: draw.WholeTexture}

// Build implements draw.Geometry.
func (s *system) Build(out *draw.Vertices, items []int32) {
	if material := s.sprites.Items[items[0]].look.material; !material.Fits(draw.PlainLayout) {
		s.buildPieces(out, items, material)
		return
	}
	var scratch vmath.Mat4
	for _, i := range items {
		sprite := s.sprites.Items[i]
		origin, right, up := s.axes(sprite, &scratch)
		image := sprite.player.Image
		if image == nil || image.Shape != nil || sprite.sliced() {
			s.piece.Corners = sprite.appendCorners(s.piece.Corners[:0])
			vertices := out.Quads(len(s.piece.Corners) / 4)
			for j, c := range s.piece.Corners {
				vertices[j] = draw.Vertex{Position: origin.Add(right.Scale(c.Position.X)).Add(up.Scale(c.Position.Y)), UV: c.UV}
			}
			continue
		}
		// Nearly every sprite is one quad, which is worth spelling out.
		size, r, corner := sprite.size(), sprite.region(image), sprite.corner(image)
		right, up = right.Scale(size.X), up.Scale(size.Y)
		origin = origin.Add(right.Scale(corner.X)).Add(up.Scale(corner.Y))
		quad := out.Quad()
		quad[0] = draw.Vertex{Position: origin, UV: vmath.Vec2{X: r.Left, Y: r.Bottom}}
		quad[1] = draw.Vertex{Position: origin.Add(right), UV: vmath.Vec2{X: r.Right, Y: r.Bottom}}
		quad[2] = draw.Vertex{Position: origin.Add(right).Add(up), UV: vmath.Vec2{X: r.Right, Y: r.Top}}
		quad[3] = draw.Vertex{Position: origin.Add(up), UV: vmath.Vec2{X: r.Left, Y: r.Top}}
	}
}

func (s *system) buildPieces(out *draw.Vertices, items []int32, material *draw.Material) {
	piece := &s.piece
	for _, i := range items {
		sprite := s.sprites.Items[i]
		origin, right, up := s.axes(sprite, &piece.Matrix)
		for column, axis := range [...]vmath.Vec4{right.Vec4(0), up.Vec4(0), {Z: 1}, origin.Vec4(1)} {
			piece.Matrix.SetColumn(column, axis)
		}
		piece.Corners, piece.Regions = sprite.appendCorners(piece.Corners[:0]), piece.Regions[:0]
		for sheet := range sprite.look.sheets {
			piece.Regions = append(piece.Regions, sprite.frame(sheet).Region)
		}
		piece.Color, piece.Attributes = vmath.Splat4(1), sprite.attributes()
		out.AddPiece(material, piece)
	}
}

// axes returns where a sprite is drawn, and its unit steps across and up.
func (s *system) axes(sprite *Sprite, scratch *vmath.Mat4) (origin, right, up vmath.Vec3) {
	m := sprite.DrawnMatrix(scratch)
	origin = vmath.Vec3{X: m[12], Y: m[13], Z: m[14]}
	if !s.subpixels {
		origin.X, origin.Y = float32(math.Trunc(float64(origin.X))), float32(math.Trunc(float64(origin.Y)))
	}
	return origin, vmath.Vec3{X: m[0], Y: m[1], Z: m[2]}.Scale(sprite.stretch.X), vmath.Vec3{X: m[4], Y: m[5], Z: m[6]}.Scale(sprite.stretch.Y)
}

func (s *Sprite) sliced() bool { return s.look.manual && s.look.slice9 != vmath.Vec4{} }

func (s *Sprite) flips() (horizontal, vertical bool) {
	if a := s.player.Animation; a != nil {
		return s.flipH != a.FlipHorizontal, s.flipV != a.FlipVertical
	}
	return s.flipH, s.flipV
}

func (s *Sprite) region(image *atlas.Image) draw.Region { return image.Region.Flip(s.flips()) }

// corner returns the bottom left corner in parts of the size. A flip turns the
// image about its pivot.
func (s *Sprite) corner(image *atlas.Image) vmath.Vec2 {
	pivot := image.Pivot
	horizontal, vertical := s.flips()
	if horizontal {
		pivot.X = -pivot.X
	}
	if vertical {
		pivot.Y = -pivot.Y
	}
	return vmath.Vec2{X: -0.5 - pivot.X, Y: -0.5 - pivot.Y}
}

// frame returns what one of the sprite's atlases shows now. Those after the
// first follow the animation of the same id, and else share its coordinates.
func (s *Sprite) frame(sheet int) *atlas.Image {
	if s.player.Image == nil {
		return &wholeImage
	}
	if sheet > 0 {
		if a := s.look.sheets[sheet].atlas.Animation(s.player.Animation.ID); a != nil {
			return a.Frames[min(int(s.player.Frame), len(a.Frames)-1)]
		}
	}
	return s.player.Image
}

// appendCorners adds the sprite's quads in its own space.
func (s *Sprite) appendCorners(corners []draw.Vertex) []draw.Vertex {
	image, size, start := s.frame(0), s.size(), len(corners)
	horizontal, vertical := s.flips()
	switch {
	case s.sliced():
		borders := s.look.slice9
		if horizontal {
			borders.X, borders.Z = borders.Z, borders.X
		}
		if vertical {
			borders.Y, borders.W = borders.W, borders.Y
		}
		quads := draw.Slice9(size, image.Size, borders, s.region(image))
		corners = append(corners, quads[:]...)
	case image.Shape != nil:
		for _, v := range image.Shape {
			if horizontal {
				v.Position.X = -v.Position.X
			}
			if vertical {
				v.Position.Y = -v.Position.Y
			}
			v.Position = vmath.Vec3{X: (v.Position.X + 0.5) * size.X, Y: (v.Position.Y + 0.5) * size.Y}
			corners = append(corners, v)
		}
	default:
		places := draw.Region{Right: size.X, Top: size.Y}.Corners()
		for i, uv := range s.region(image).Corners() {
			corners = append(corners, draw.Vertex{Position: vmath.Vec3{X: places[i].X, Y: places[i].Y}, UV: uv})
		}
	}
	corner := s.corner(image)
	for i := range corners[start:] {
		at := &corners[start+i].Position
		at.X, at.Y = at.X+corner.X*size.X, at.Y+corner.Y*size.Y
	}
	return corners
}
