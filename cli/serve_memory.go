package cli

import (
	"os"
	"runtime/debug"
)

// memoryLimit is where the collector starts to work harder. It would otherwise let
// the heap grow to three times what is in use, and what one visitor may use is a few hundred MB.
const memoryLimit = 700 << 20

// gcPercent lets the heap of a few megabytes that most servers have be collected half as often as is usual.
const gcPercent = 200

// limitMemory sets Go's soft limit on memory and its pace below that limit, unless the host has.
func limitMemory() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(memoryLimit)
	}
}
