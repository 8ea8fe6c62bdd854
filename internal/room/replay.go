package room

import (
	"context"
	"fmt"
)

// replayBatch is how many events the store reads ahead of the game, at a time.
const replayBatch = 512

// load replays the log into a new game.
func (r *Room) load(ctx context.Context) error {
	game, err := r.hub.open(r.Kind, r.Setup)
	if err != nil {
		return fmt.Errorf("room %d cannot be set up: %s", r.ID, err.Error())
	}
	r.stamp, r.latest = Stamp{}, r.Created
	r.logBytes.Store(0)

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	batches := make(chan []Event, 2)
	go func() { // reading a long log takes about as long as applying it
		defer close(batches)
		err = r.readLog(ctx, batches)
	}()
	for batch := range batches {
		for _, event := range batch {
			if _, fault := r.apply(game, event); fault != nil {
				return fault
			}
		}
	}
	if err != nil {
		return r.storeFailed(err)
	}
	r.start(game)
	r.hub.memory.weigh(r)
	return nil
}

func (r *Room) readLog(ctx context.Context, batches chan<- []Event) error {
	var batch []Event
	send := func() error {
		select {
		case batches <- batch:
			batch = make([]Event, 0, len(batch))
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	err := r.hub.store.Replay(ctx, r.ID, 0, func(event Event) error {
		if batch = append(batch, event); len(batch) < replayBatch {
			return nil
		}
		return send()
	})
	if err != nil {
		return err
	}
	return send()
}
