package pool

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"sync"
)

// Memo does equal work once: callers that ask the same question share one answer, which they must not change.
// The zero Memo shares an answer only among those who wait for it.
type Memo[Question, Answer any] struct {
	// Keep is how many of the latest answers serve later callers too.
	Keep int

	mu    sync.Mutex
	calls map[digest]*call[Answer]
	kept  []digest // the oldest first
}

type digest = [sha256.Size]byte

type call[Answer any] struct {
	done     chan struct{}
	answered bool // false if its caller gave up, or panicked
	answer   Answer
	err      error
}

// Do returns what work does, unless another caller's work answers the question. Questions are equal if their JSON is.
func (m *Memo[Question, Answer]) Do(ctx context.Context, question Question, work func() (Answer, error)) (none Answer, err error) {
	text, err := json.Marshal(question)
	if err != nil {
		return none, err
	}
	for key := sha256.Sum256(text); ; {
		c, first := m.join(key)
		if first {
			defer m.finish(key, c)
			c.answer, c.err = work()
			c.answered = ctx.Err() == nil
			return c.answer, c.err
		}
		select {
		case <-c.done:
			if c.answered {
				return c.answer, c.err
			}
		case <-ctx.Done():
			return none, ctx.Err()
		}
	}
}

func (m *Memo[Question, Answer]) join(key digest) (c *call[Answer], first bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if c := m.calls[key]; c != nil {
		return c, false
	}
	if m.calls == nil {
		m.calls = map[digest]*call[Answer]{}
	}
	m.calls[key] = &call[Answer]{done: make(chan struct{})}
	return m.calls[key], true
}

func (m *Memo[Question, Answer]) finish(key digest, c *call[Answer]) {
	m.mu.Lock()
	defer m.mu.Unlock()
	close(c.done)
	if !c.answered || c.err != nil {
		delete(m.calls, key)
	} else if m.kept = append(m.kept, key); len(m.kept) > m.Keep {
		delete(m.calls, m.kept[0])
		m.kept = m.kept[1:]
	}
}
