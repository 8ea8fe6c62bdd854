package cli

import (
	"os"
	"runtime/debug"
)

// memoryLimit is where the collector starts to work harder. It would otherwise let
// the heap grow to twice what is in use, and what one visitor may use is a few hundred MB.
const memoryLimit = 700 << 20

// limitMemory sets Go's soft limit on memory, unless the host has.
func limitMemory() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(memoryLimit)
	}
}
