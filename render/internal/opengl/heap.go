//go:build cgo

package opengl

/*
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

static void keep_freed_memory(void) {
#ifdef __GLIBC__
	mallopt(M_MMAP_THRESHOLD, 32 << 20);
	mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}
*/
import "C"

// keepFreedMemory stops glibc from handing back the megabytes that a driver
// frees after every frame, only to fault them in again page by page.
func keepFreedMemory() { C.keep_freed_memory() }
