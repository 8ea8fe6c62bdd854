package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// A collection delays the moves that meet it, and by default a small heap has one
// after every few hundred. So a heap may grow to four times what is live, while that
// costs no more than spareHeap; a large one only doubles, as it does by default.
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
