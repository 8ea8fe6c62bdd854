package room

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

var errDisk = errors.New("the disk failed")

// fakeStore is a Store in memory, so that tests can run on synctest's clock and make writes fail.
type fakeStore struct {
	Store // what no test here uses

	mu         sync.Mutex
	records    []Header // by ID, from 1
	logs       map[int64][]Event
	snapshot   Snapshot // of any room
	replays    int
	unreadable int   // so many replays fail first
	failure    error // of the next Append
	landsToo   bool  // the Append that fails is stored all the same
}

func (s *fakeStore) Create(_ context.Context, header Header, log []Event, _ string) (Header, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	header.ID = int64(len(s.records) + 1)
	s.records, s.logs[header.ID] = append(s.records, header), slices.Clone(log)
	return header, nil
}

func (s *fakeStore) Find(_ context.Context, link string) (Header, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, header := range s.records {
		if _, kept := s.logs[header.ID]; kept && (link == header.Play || link == header.Watch) {
			return header, nil
		}
	}
	return Header{}, ErrNotFound
}

func (s *fakeStore) Replay(_ context.Context, id, after int64, apply func(Event) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.replays++; s.replays <= s.unreadable {
		return errDisk
	}
	for _, event := range s.logs[id][after:] {
		if err := apply(event); err != nil {
			return err
		}
	}
	return nil
}

func (s *fakeStore) Append(_ context.Context, id int64, event Event, _ []Achievement) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if event.Version != int64(len(s.logs[id])+1) {
		return ErrConflict
	}
	if err, s.failure = s.failure, nil; err == nil || s.landsToo {
		s.logs[id] = append(s.logs[id], event)
	}
	return err
}

func (s *fakeStore) Delete(_ context.Context, id int64) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.logs, id)
	return nil
}

func (s *fakeStore) Snapshot(_ context.Context, _ int64, build string) (Snapshot, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.snapshot.Build != build {
		return Snapshot{}, nil
	}
	return s.snapshot, nil
}

func (s *fakeStore) SetSnapshot(_ context.Context, _ int64, snapshot Snapshot) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.snapshot = snapshot
	return nil
}

func (*fakeStore) Erase(context.Context, func(int64)) (bool, error) { return false, nil }

func (*fakeStore) MarkOpened(context.Context, int64) error    { return nil }
func (*fakeStore) Now() time.Time                             { return time.Now() }
func (*fakeStore) Shared() bool                               { return false }
func (*fakeStore) Listen(ctx context.Context, _ func(Signal)) { <-ctx.Done() }
func (*fakeStore) Announce(int64, int)                        {}

// words is a game whose state is its events. Each touches the parts that its words name.
type words struct{ said []string }

func (g *words) Apply(event Event) (touched []Part, err error) {
	g.said = append(g.said, event.Text)
	for word := range strings.FieldsSeq(event.Text) {
		touched = append(touched, Part{Name: word})
	}
	return touched, nil
}

// metronome ticks once a second from its first event, up to 5.
type metronome struct {
	start time.Time
	tick  int
}

func (g *metronome) Apply(event Event) ([]Part, error) {
	g.start = event.At
	return nil, nil
}

func (g *metronome) Advance(now time.Time) (tick int, touched []Part, next time.Time) {
	if g.start.IsZero() {
		return 0, nil, time.Time{}
	}
	if tick = min(int(now.Sub(g.start)/time.Second), 5); tick != g.tick {
		g.tick, touched = tick, []Part{{Name: "hand"}}
	}
	if tick < 5 {
		next = g.start.Add(time.Duration(tick+1) * time.Second)
	}
	return tick, touched, next
}

func openFake(kind, setup string) (Game, error) {
	switch {
	case setup == "broken":
		return nil, errors.New("a broken setup")
	case kind == "hoard":
		return &hoard{}, nil
	case kind == "tally":
		return &tally{}, nil
	case kind == "metronome":
		return &metronome{}, nil
	}
	return &words{}, nil
}

// bench is a hub on a fakeStore.
type bench struct {
	*Hub
	t      *testing.T
	fake   *fakeStore
	logged strings.Builder
}

// onBench runs a test on a fake clock. It fails if a goroutine outlives the hub.
func onBench(t *testing.T, test func(t *testing.T, b *bench)) {
	synctest.Test(t, func(t *testing.T) {
		b := &bench{t: t, fake: &fakeStore{logs: map[int64][]Event{}}}
		b.Hub = NewHub(b.fake, openFake, slog.New(slog.NewTextHandler(&b.logged, nil)))
		defer b.Close()
		synctest.Wait()
		test(t, b)
	})
}

func (b *bench) create(kind string) *Room {
	b.t.Helper()
	r, _, err := b.Create(b.t.Context(), Start{Kind: kind, Creator: "ana", Setup: "setup"})
	same(b.t, err, nil)
	return r
}

func (b *bench) reopen(link string) *Room {
	b.t.Helper()
	r, err := b.Open(b.t.Context(), link)
	same(b.t, err, nil)
	return r
}

func (b *bench) try(r *Room, event string) error {
	_, err := r.Commit(b.t.Context(), Sender{Actor: "ana"}, func(time.Time) (Outcome, error) { return Outcome{Event: event}, nil })
	return err
}

func (b *bench) play(r *Room, events ...string) {
	b.t.Helper()
	for _, event := range events {
		same(b.t, b.try(r, event), nil)
	}
}

// wait lets time pass, and all that it sets off finish.
func wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func said(r *Room) (events []string) {
	r.Read(func(Stamp) { events = slices.Clone(r.Game().(*words).said) })
	return events
}

// describe renders a frame as its stamp, its parts and its head count.
func describe(frame Frame) ([]byte, error) {
	text := frame.Stamp.String()
	for _, part := range frame.Parts {
		text += " " + part.Name
	}
	if frame.People > 0 {
		text += fmt.Sprintf(" (%d)", frame.People)
	}
	return []byte(text), nil
}

func next(t *testing.T, v *Viewer) string {
	t.Helper()
	frame, err := v.Frame(describe)
	same(t, err, nil)
	return string(frame)
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}
