package locale

import (
	"hash/maphash"
	"sync/atomic"

	"github.com/grilla/grilla/domain"
)

// recent holds messages that were told lately, each in the slot that its hash picks. A board's labels come
// back with every click, and running their templates again would be a sixteenth of a move's time.
var (
	recent [4096]atomic.Pointer[told]
	seed   = maphash.MakeSeed()
)

type told struct {
	hash uint64 // of a seed that nobody outside knows, so it stands for the message
	text string
}

// Tell returns the message as plain text. A key that the catalogue lacks comes
// out as [domain.Message.String] writes it.
func (l Language) Tell(m domain.Message) string {
	hash := l.hash(&m)
	slot := &recent[hash%uint64(len(recent))]
	if last := slot.Load(); last != nil && last.hash == hash {
		return last.text
	}
	text := l.localize(m)
	slot.Store(&told{hash, text})
	return text
}

// hash adds up the arguments' hashes, as they come in any order.
func (l Language) hash(m *domain.Message) uint64 {
	if m == nil {
		return maphash.String(seed, string(l))
	}
	sum := maphash.Comparable(seed, l.hash(m.Cause)+maphash.String(seed, m.Key))
	for name, value := range m.Args {
		sum += maphash.Comparable(seed, [2]string{name, value})
	}
	return sum
}
