package room

import (
	"context"
	"errors"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/pool"
)

func refusal(err error) string {
	reason, _ := domain.Reason(err)
	return reason.Key
}

func TestAMoveIsStoredBeforeItIsAnswered(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		r := b.create("words")
		var answered []byte
		gone, cancel := context.WithCancel(t.Context())
		cancel()
		touched, err := r.Commit(gone, Sender{Actor: "ana", MoveID: "m1"}, func(time.Time) (Outcome, error) { return Outcome{Event: "a b a"}, nil })
		same(t, err, nil)
		same(t, b.fake.logs[r.ID], []Event{{Version: 1, At: time.Now().Round(0), Actor: "ana", Text: "a b a", MoveID: "m1"}})
		r.Show(touched, func(frame Frame) { answered, _ = describe(frame) })
		same(t, string(answered), "1-0 a b")
	})
}

func TestARefusedMoveChangesNothing(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		r := b.create("words")
		_, err := r.Commit(t.Context(), Sender{}, func(time.Time) (Outcome, error) { return Outcome{Event: "a"}, errDisk })
		same(t, err, errDisk)
		same(t, b.try(r, ""), nil)
		same(t, refusal(b.try(r, "a\x00")), "room.not_text")
		same(t, refusal(b.try(r, "\xff")), "room.not_text")
		r.logBytes.Store(maxLogBytes - 3)
		same(t, refusal(b.try(r, "four")), "room.log_full")
		r.logBytes.Store(0)
		r.stamp.Version = maxEvents
		same(t, refusal(b.try(r, "a")), "room.log_full")
		same(t, said(r), nil)
		same(t, b.fake.logs[r.ID], nil)
	})
}

func TestAfterAFailedWriteTheRoomGoesByTheStore(t *testing.T) {
	for landed, want := range map[bool][]string{false: {"a", "c"}, true: {"a", "b", "c"}} {
		onBench(t, func(t *testing.T, b *bench) {
			r := b.create("words")
			b.play(r, "a")
			b.fake.failure, b.fake.landsToo = errDisk, landed
			same(t, errors.Is(b.try(r, "b"), ErrUnavailable), true)
			same(t, said(r), []string{"a"})
			b.play(r, "c")
			same(t, said(r), want)
		})
	}
}

func TestConcurrentMovesEachSeeTheOneBefore(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		r := b.create("words")
		var players sync.WaitGroup
		var want []string
		for i := range 50 {
			want = append(want, strconv.Itoa(i))
			players.Go(func() {
				_, _ = r.Commit(t.Context(), Sender{}, func(time.Time) (Outcome, error) {
					return Outcome{Event: strconv.Itoa(len(r.Game().(*words).said))}, nil
				})
			})
		}
		players.Wait()
		same(t, said(r), want)
	})
}

func TestLinksAreSeparateSecretsThatLogsCanBlotOut(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		r := b.create("words")
		if r.Play == r.Watch || !regexp.MustCompile(`^[a-z2-7]{22}$`).MatchString(r.Play) {
			t.Errorf("the links are %q and %q", r.Play, r.Watch)
		}
		same(t, b.reopen(r.Play) == r && b.reopen(r.Watch) == r, true)
		for _, link := range []string{"", r.Play[1:], NewLink(), strings.Repeat("\x00", linkLength)} {
			_, err := b.Open(t.Context(), link)
			same(t, err, ErrNotFound)
		}
		same(t, Redact("GET /robots/"+r.Play+"/events, or "+r.Watch), "GET /robots/[link]/events, or [link]")
	})
}

func TestASetupThatCannotOpenIsNotStored(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		for _, setup := range []string{"broken", "\x00"} {
			if _, _, err := b.Create(t.Context(), Start{Setup: setup}); err == nil {
				t.Errorf("%q made a room", setup)
			}
		}
		same(t, b.fake.records, nil)
	})
}

func TestARoomStartsFromAnothersLog(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		original := b.create("words")
		b.play(original, "a", "b")
		log, err := original.Log(t.Context())
		same(t, err, nil)
		b.play(original, "c")
		fork, _, err := b.Create(t.Context(), Start{Setup: original.Setup, Log: log})
		same(t, err, nil)
		b.play(fork, "z")
		same(t, said(fork), []string{"a", "b", "z"})
		same(t, fork.Size(), original.Size())
	})
}

func TestAnIdleRoomIsDroppedAndRebuiltByReplay(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		idle, held := b.create("words"), b.create("words")
		b.play(idle, "a", "b")
		idle.Release()
		wait(idleLife / 2)
		same(t, b.Len(), 2)
		wait(idleLife)
		same(t, b.Len(), 1)

		same(t, b.reopen(held.Play) == held, true)
		rebuilt := make([]*Room, 8)
		var visitors sync.WaitGroup
		for i := range rebuilt {
			visitors.Go(func() { rebuilt[i], _ = b.Open(t.Context(), idle.Watch) })
		}
		visitors.Wait()
		for _, r := range rebuilt {
			same(t, r == rebuilt[0], true)
		}
		same(t, said(rebuilt[0]), []string{"a", "b"})
		same(t, b.fake.replays, 1)
	})
}

func TestFullMemoryDropsTheRoomLongestIdleAndNoneInUse(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		b.memory.maxRooms = 2
		first, second := b.create("words"), b.create("words")
		_, _, err := b.Create(t.Context(), Start{})
		same(t, errors.Is(err, ErrCrowded), true)
		same(t, len(b.fake.records), 2)

		second.Release()
		first.Release()
		b.create("words")
		same(t, b.reopen(first.Play) == first, true)
		_, err = b.Open(t.Context(), second.Play)
		same(t, errors.Is(err, ErrCrowded), true)
	})
}

// hoard is a game that each short event makes a megabyte heavier.
type hoard struct{ kept [][]byte }

func (g *hoard) Apply(Event) ([]Part, error) {
	time.Sleep(time.Millisecond)
	g.kept = append(g.kept, make([]byte, 1<<20))
	return nil, nil
}

func TestMemoryIsBoundByWhatGamesHoldAndNotByTheirLogs(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		b.memory.maxIdle, b.memory.maxHeld = 5<<20, 8<<20
		heavy := func() *Room {
			r := b.create("hoard")
			b.play(r, "a", "b")
			return r
		}
		for range 10 {
			heavy().Release()
		}
		same(t, b.Len(), 2)

		b.create("words").Release()
		wait(2 * idleLife)
		same(t, []int{b.memory.heldBytes, b.memory.idleBytes}, []int{0, 0})
	})
}

func TestHeavyRoomsAreRefusedBeforeLightOnesAndOnlyToTheirNetwork(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		b.memory.maxHeld, b.memory.maxShare = 24<<20, 12<<20
		school, home := pool.From(t.Context(), netip.MustParsePrefix("192.0.2.1/32")), pool.From(t.Context(), netip.MustParsePrefix("192.0.2.2/32"))
		var held []*Room
		create := func(ctx context.Context, megabytes int) error {
			start := Start{Kind: "hoard"}
			for i := range megabytes {
				start.Log = append(start.Log, Event{Version: int64(i + 1)})
			}
			r, _, err := b.Create(ctx, start)
			if err == nil {
				held = append(held, r)
			}
			return err
		}
		same(t, create(school, 3), nil)
		idle := held[0]
		idle.Release()
		held = nil

		same(t, []error{create(school, 3), create(school, 3), create(school, 3)}, []error{nil, nil, ErrCrowded})
		_, err := b.Open(school, idle.Play)
		same(t, err, ErrCrowded)
		same(t, []error{create(home, 3), create(school, 1), create(school, 0)}, []error{nil, nil, nil})

		growing := held[len(held)-1]
		same(t, []error{b.try(growing, "a"), b.try(growing, "b"), b.try(growing, "c"), b.try(growing, "d")}, []error{nil, nil, nil, ErrCrowded})
		for _, r := range held {
			r.Release()
		}
		again, err := b.Open(school, idle.Play)
		same(t, err, nil)
		again.Release()
		same(t, []int{b.memory.heldBytes, len(b.memory.shares)}, []int{0, 0})
	})
}

func TestDeletingARoomEndsAllThatUsesIt(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		r := b.create("words")
		v := r.Follow(Stamp{}, "", "")
		r.StartJob("verdict", "", func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() })
		same(t, b.Delete(t.Context(), r.ID), nil)

		<-v.Wake()
		_, err := v.Frame(describe)
		same(t, err, ErrNotFound)
		same(t, b.try(r, "a"), ErrNotFound)
		_, err = b.Open(t.Context(), r.Watch)
		same(t, err, ErrNotFound)
		synctest.Wait()
		same(t, len(r.jobs), 0)
	})
}

func TestARoomStartJobsOneGoalOfEachName(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		r := b.create("words")
		reached := make(chan string, 9)
		pursue := func(name, goal string) {
			r.StartJob(name, goal, func(ctx context.Context) error {
				select {
				case <-time.After(10 * idleLife):
					reached <- name + " " + goal
				case <-ctx.Done():
				}
				return nil
			})
			wait(time.Second)
		}
		pursue("verdict", "old")
		pursue("verdict", "new")
		pursue("level", "new")
		pursue("verdict", "new")
		r.Release()
		wait(5 * idleLife)
		same(t, b.Len(), 1)
		wait(10 * idleLife)
		same(t, len(reached), 2)
		same(t, []string{<-reached, <-reached}, []string{"verdict new", "level new"})
		same(t, b.Len(), 0)
	})
}

func TestAJobsFailureIsLoggedAndEndsNothingElse(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		r := b.create("words")
		r.StartJob("a", "", func(context.Context) error { return errDisk })
		r.StartJob("b", "", func(context.Context) error { panic("a fault") })
		synctest.Wait()
		if log := b.logged.String(); !strings.Contains(log, errDisk.Error()) || !strings.Contains(log, "a fault") {
			t.Errorf("the log says %q", log)
		}
		b.play(r, "a")
	})
}
