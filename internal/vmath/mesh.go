package vmath

// Min returns the lesser of each pair of elements.
func (a Vec3) Min(b Vec3) Vec3 { return Vec3{min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z)} }

// Max returns the greater of each pair of elements.
func (a Vec3) Max(b Vec3) Vec3 { return Vec3{max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z)} }

// ForNormals returns the matrix that keeps normals square to the surfaces that
// m moves: the transposed inverse, without translation.
func (m *Mat4) ForNormals() (normals Mat4) {
	linear := *m
	linear.SetColumn(3, Vec4{W: 1})
	for i, element := range linear.Inverse() {
		normals[i%4*4+i/4] = element
	}
	return normals
}

// Columns returns all four columns.
func (m *Mat4) Columns() [4]Vec4 { return [4]Vec4{m.Column(0), m.Column(1), m.Column(2), m.Column(3)} }

// FromColumns is the inverse of Columns.
func FromColumns(columns [4]Vec4) (m Mat4) {
	for i, column := range columns {
		m.SetColumn(i, column)
	}
	return m
}
