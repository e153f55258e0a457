//go:build cgo

package tests

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"strconv"
	"testing"
)

// movingSquare is 8 pixels wide, and moves 40 to the right in each fixed step.
const movingSquare = `-- main.collection.yaml --
name: main
objects:
  main:
    position: [24, 20]
    components:
      script: /main.script
      sprite: {image: /square.atlas, animation: square}
  eye:
    components: {script: /eye.script}
-- square.atlas.yaml --
images: [/square.png]
-- main.script --
function fixed_update(self) go.set_position(go.get_position() + vmath.vector3(40, 0, 0)) end
-- eye.script --
local pose = require "runtime.pose"
function late_update(self)
	if sys.get_config_int("test.follow", 0) == 1 then
		local view = vmath.matrix4_translation(vmath.vector3(104 - pose.interpolated_position("main").x, 0, 0))
		msg.post("@render:", "set_view_projection", {id = hash("eye"), view = view, projection = vmath.matrix4()})
	end
end
`

func TestInterpolationOnPixels(t *testing.T) {
	square := image.NewRGBA(image.Rect(0, 0, 8, 8))
	draw.Draw(square, square.Rect, image.White, image.Point{}, draw.Src)
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, square); err != nil {
		t.Fatal(err)
	}
	eachVM(t, func(t *testing.T, vm string) {
		g := newGame(t, movingSquare)
		g.write("square.png", encoded.String())
		for _, test := range []struct {
			mode                 string
			follow, frames, left int
		}{
			{"none", 0, 9, 100},
			{"interpolate", 0, 9, 70},
			{"interpolate", 0, 11, 90},
			{"extrapolate", 0, 9, 110},
			{"interpolate", 1, 9, 100},
			{"interpolate", 1, 14, 100},
		} {
			picture := g.screenshot("--vm", vm, "--fps", "240", "--frames", strconv.Itoa(test.frames),
				"--config", "display.width=200", "--config", "display.height=40",
				"--config", "engine.interpolation="+test.mode, "--config", "test.follow="+strconv.Itoa(test.follow))
			left := 0
			for ; left < 200; left++ {
				if red, _, _, _ := picture.At(left, 20).RGBA(); red > 0x8000 {
					break
				}
			}
			if left != test.left {
				t.Errorf("%+v: the square's left edge is at %d", test, left)
			}
		}
	})
}
