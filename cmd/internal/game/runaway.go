package game

import (
	"fmt"
	"os"

	"example.com/gameruntime/luabind"
)

// runaways says what an endless callback does to the game. With nobody there to
// close a window, one that cannot be aborted ends the process.
func (g *Game) runaways() luabind.Runaways {
	return luabind.Runaways{
		Fatal: g.Headless,
		Stuck: func(err error) {
			fmt.Fprintln(os.Stderr, "error:", err) // the log belongs to the goroutine that is stuck
			if g.Headless || g.Server || g.Strict {
				os.Exit(1)
			}
		},
	}
}
