package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// By default a small heap is collected after every few hundred moves, or every few dozen
// puzzles, and each collection delays the moves that meet it. So a heap may grow to four
// times what is live, while that costs no more than spareHeap; a large one only doubles.
const (
	spareHeap     = 160 << 20
	mostGCPercent = 300
)

func gcPercent(live uint64) int {
	return int(min(max(100*spareHeap/max(live, 1), 100), mostGCPercent))
}

// collectSeldom keeps the collector to gcPercent from now on, unless GOGC says otherwise.
var collectSeldom = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		tuneCollector(0)
	}
})

// tuneCollector comes back after each collection, as the cleanup of an object that nothing holds.
func tuneCollector(percent int) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	if now := gcPercent(live[0].Value.Uint64()); now != percent {
		percent = now
		debug.SetGCPercent(percent)
	}
	runtime.AddCleanup(new([64]byte), tuneCollector, percent)
}
