package room

import (
	"runtime"
	"strings"
	"testing"
	"time"
)

type knot struct {
	next   *knot
	when   time.Time
	text   string
	cells  [][]byte
	byName map[string][]int
	other  any
	pair   [2]*[100]int
}

func TestWeighingAgreesWithTheHeap(t *testing.T) {
	live := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	before := live()
	shared, sharedText := make([]byte, 1<<20), strings.Repeat("x", 1<<20)
	first := &knot{}
	ring := first
	for i := range 5000 {
		ring = &knot{
			next: ring, when: time.Now(), text: strings.Repeat("x", 1000), cells: [][]byte{shared[i:], make([]byte, 0, 2000)},
			byName: map[string][]int{sharedText: make([]int, 250)}, other: new(make([]int64, 125)), pair: [2]*[100]int{{}, {}},
		}
	}
	first.next = ring
	if heap, weight := live()-before, weigh(ring); weight < heap*8/10 || weight > heap*11/10 {
		t.Errorf("it weighs %d, and takes %d", weight, heap)
	}
}
