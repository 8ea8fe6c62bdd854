package room

import (
	"context"
	"time"

	"github.com/grilla/grilla/internal/pool"
)

// What a game weighs is known only once it has been built. So rooms are built a few at a time,
// and those that are large or slow take turns apart, where they hold up no ordinary room.
const (
	lightBuilds = 16
	heavyBuilds = 2
	// A build is heavy if it starts from more bytes than this, or once it has taken this long.
	lightBytes = 4 << 10
	lightCost  = 10 * time.Millisecond
)

type builders struct{ light, heavy *pool.Queue }

func newBuilders() builders { return builders{pool.NewQueue(lightBuilds), pool.NewQueue(heavyBuilds)} }

// A turn is leave to build one room.
type turn struct {
	heavyQueue *pool.Queue
	heavy      bool
	release    func() // nil while it holds no place in a queue
}

// take waits for the turn of a room that starts from so many bytes. The caller ends it, even after an error.
func (b builders) take(ctx context.Context, bytes int) (*turn, error) {
	t := &turn{heavyQueue: b.heavy}
	if bytes > lightBytes {
		return t, t.beHeavy(ctx)
	}
	return t, t.moveTo(ctx, b.light)
}

// beHeavy gives a light turn up, and waits for a heavy one.
func (t *turn) beHeavy(ctx context.Context) error {
	if t.heavy {
		return nil
	}
	t.heavy = true
	return t.moveTo(ctx, t.heavyQueue)
}

func (t *turn) moveTo(ctx context.Context, queue *pool.Queue) (err error) {
	t.end()
	t.release, err = queue.Take(ctx)
	return err
}

func (t *turn) end() {
	if t.release != nil {
		t.release()
		t.release = nil
	}
}
