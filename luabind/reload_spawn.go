package luabind

import (
	"errors"

	"example.com/gameruntime/runtime"
)

// maxFailedSpawns is far above what a level places, and bounds a gun that fires while its bullet is broken.
const maxFailedSpawns = 1000

// failedSpawn made an object that was deleted, as in Defold, because its init failed.
type failedSpawn struct {
	spawner *instance
	factory runtime.Handle
	again   func() error
}

// spawnAfterASave repeats a spawn of the running script once Lua has been saved.
func (r *reloader) spawnAfterASave(factory *runtime.Object, again func() error) {
	if r != nil && len(r.failedSpawns) < maxFailedSpawns {
		r.failedSpawns = append(r.failedSpawns, failedSpawn{r.host.current(), factory.Handle(), again})
	}
}

func (i *instance) asked(spawn failedSpawn) bool { return spawn.spawner == i }

func (r *reloader) spawnAgain(spawns []failedSpawn) {
	for _, spawn := range spawns {
		// A spawner that was deleted for its own init is among the spawns itself.
		if spawn.factory.Object() == nil || spawn.spawner.initFailed {
			continue
		}
		if err := spawn.again(); errors.Is(err, runtime.ErrInitFailed) {
			r.failedSpawns = append(r.failedSpawns, spawn)
		} else {
			r.host.Engine.Log.Error(err)
		}
	}
}
