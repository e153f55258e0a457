package game

import "testing"

func TestTheCollectorGetsRoomForTheGarbageOfManyFrames(t *testing.T) {
	const kb, mb = 1 << 10, 1 << 20
	for _, c := range []struct {
		name          string
		present       int
		garbage, live uint64
		want          int
	}{
		{"a game with little garbage spends no memory", 100, 2 * kb, 10 * mb, 100},
		{"200 frames of garbage fit", 100, 256 * kb, 10 * mb, 500},
		{"a small change is not made", 450, 256 * kb, 10 * mb, 450},
		{"the room is capped", 100, 50 * mb, 16 * mb, 800},
		{"a large heap has room already", 100, mb, 500 * mb, 100},
		{"nothing has been collected yet", 100, 50 * mb, 0, 3200},
		{"the room is given back", 800, 0, 16 * mb, 100},
	} {
		if got := nextGCPercent(c.present, c.garbage, c.live); got != c.want {
			t.Errorf("%s: got %d, want %d", c.name, got, c.want)
		}
	}
}
