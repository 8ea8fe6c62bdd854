package room

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"
)

// tally is a game that takes 30 ms to apply an event, and can be restored.
type tally struct{ total, applied int }

func (g *tally) Apply(event Event) ([]Part, error) {
	time.Sleep(30 * time.Millisecond)
	g.total, g.applied = g.total+len(event.Text), g.applied+1
	return nil, nil
}

func (g *tally) Snapshot() ([]byte, error) { return []byte(strconv.Itoa(g.total)), nil }

func (g *tally) Restore(snapshot []byte) (err error) {
	if g.total, err = strconv.Atoi(string(snapshot)); err != nil {
		g.total = -1
	}
	return err
}

func TestASlowLogIsReplayedFromItsSnapshotIfThatIsGood(t *testing.T) {
	for _, c := range []struct {
		name    string
		spoil   func(*Snapshot)
		applied int
	}{
		{"good", func(*Snapshot) {}, 2}, // one is due after every 7 events
		{"of another build", func(s *Snapshot) { s.Build = "older" }, 100},
		{"unreadable", func(s *Snapshot) { s.State = nil }, 100},
	} {
		onBench(t, func(t *testing.T, b *bench) {
			r := b.create("tally")
			for i := range 100 {
				b.play(r, strings.Repeat("x", i+1))
			}
			reload := func(wantApplied int) {
				t.Helper()
				r.Release()
				wait(2 * idleLife)
				again := b.reopen(r.Play)
				same(t, *again.Game().(*tally), tally{5050, wantApplied})
				same(t, []any{again.stamp, again.latest, again.Size()}, []any{r.stamp, r.latest, r.Size()})
				r = again
			}
			wait(time.Second)
			c.spoil(&b.fake.snapshot)
			reload(c.applied)
			reload(c.applied % 100)
		})
	}
}

func TestARoomThatCannotBeOpenedCanBeDeleted(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		broken, err := b.fake.Create(t.Context(), Header{Play: NewLink(), Setup: "broken"}, nil, "")
		same(t, err, nil)
		found, err := b.Find(t.Context(), broken.Play)
		same(t, errors.Join(err, b.Delete(t.Context(), found.ID)), nil)
		same(t, len(b.fake.logs)+b.fake.replays, 0)
	})
}

// hastyStore gives up on every replay after two events.
type hastyStore struct{ Store }

func (s hastyStore) Replay(ctx context.Context, id, after int64, apply func(Event) error) error {
	return s.Store.Replay(ctx, id, after, func(event Event) error {
		if event.Version > after+2 {
			return context.DeadlineExceeded
		}
		return apply(event)
	})
}

func TestALogThatOutlastsTheStoresPatienceStillOpens(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		r, events := b.create("words"), strings.Fields("a b c d e")
		b.play(r, events...)
		other := NewHub(hastyStore{b.fake}, openFake, b.log)
		defer other.Close()
		again, err := other.Open(t.Context(), r.Play)
		same(t, err, nil)
		same(t, said(again), events)
	})
}
