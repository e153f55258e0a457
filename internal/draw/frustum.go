package draw

import "example.com/gameruntime/internal/vmath"

// The counts of planes that a pass can cull by.
const (
	SidePlanes = 4
	AllPlanes  = 6
)

// frustum is the planes around what can be seen, facing inwards.
type frustum struct {
	planes [AllPlanes]vmath.Vec4
	count  int
}

func newFrustum(pass *Pass) frustum { return frustumOf(pass.Frustum, pass.FrustumPlanes) }

func frustumOf(m vmath.Mat4, planes int) frustum {
	row := func(i int) vmath.Vec4 { return vmath.Vec4{X: m[i], Y: m[4+i], Z: m[8+i], W: m[12+i]} }
	f := frustum{count: planes}
	for i := range planes {
		plane := row(3).Add(row(i / 2).Scale(float32(1 - i%2*2)))
		f.planes[i] = plane.Scale(1 / plane.Vec3().Length())
	}
	return f
}

func (f *frustum) sees(center vmath.Vec3, radius float32) bool {
	for i := range f.planes[:f.count] {
		if p := &f.planes[i]; p.X*center.X+p.Y*center.Y+p.Z*center.Z+p.W < -radius {
			return false
		}
	}
	return true
}

func (f *frustum) seesBox(low, high vmath.Vec3, matrix *vmath.Mat4) bool {
	if low == high {
		return true
	}
	center, half := matrix.Point(low.Lerp(high, 0.5)).Vec4(1), high.Sub(low).Scale(0.5)
	for _, plane := range f.planes[:f.count] {
		along := func(axis int) float32 { return vmath.Abs(plane.Dot(matrix.Column(axis))) }
		if plane.Dot(center) < -(along(0)*half.X + along(1)*half.Y + along(2)*half.Z) {
			return false
		}
	}
	return true
}
