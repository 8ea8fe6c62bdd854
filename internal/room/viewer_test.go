package room

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// follow returns a viewer that has had its first frame.
func follow(t *testing.T, r *Room, person, audience string) *Viewer {
	t.Helper()
	v := r.Follow(Stamp{}, person, audience)
	next(t, v)
	return v
}

func TestASlowViewerGetsAllThatWasTouchedInOneFrame(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		r := b.create("words")
		quick, slow := follow(t, r, "", ""), follow(t, r, "", "")
		b.play(r, "a b")
		<-quick.Wake()
		same(t, next(t, quick), "1-0 a b")
		b.play(r, "c a")
		same(t, next(t, quick), "2-0 c a")
		same(t, next(t, quick), "")
		r.Amend(func() {})
		same(t, next(t, slow), "2-0 a b c aside")
	})
}

func TestEventsInQuickSuccessionShareAFrame(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		r := b.create("words")
		v := follow(t, r, "", "")
		for range 3 {
			follow(t, r, "", "")
		}
		start := time.Now()
		woken := func() string {
			<-v.Wake()
			return fmt.Sprint(time.Since(start), " ", next(t, v))
		}
		b.play(r, "a")
		same(t, woken(), "0s 1-0 a")
		wait(30 * time.Millisecond)
		b.play(r, "b", "c")
		same(t, woken(), "100ms 3-0 b c")
		b.play(r, "d")
		same(t, woken(), "200ms 4-0 d")
		r.Amend(func() {})
		same(t, woken(), "200ms 4-0 aside")
		wait(time.Second)
		b.play(r, "e")
		same(t, woken(), "1.2s 5-0 e")
		for range 200 {
			follow(t, r, "", "")
		}
		b.play(r, "f")
		same(t, woken(), "1.45s 6-0 f")
	})
}

func TestAViewerTooFarBehindGetsTheWholeGame(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		r := b.create("words")
		v := follow(t, r, "", "")
		for range keptChanges + 1 {
			b.play(r, "a")
		}
		same(t, next(t, v), "129-0 whole (1)")

		var many strings.Builder
		for i := range maxFrameParts + 1 {
			fmt.Fprint(&many, " p", i)
		}
		b.play(r, many.String())
		same(t, next(t, v), "130-0 whole")
	})
}

func TestAStreamStartsFromItsPagesStamp(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		r := b.create("words")
		b.play(r, "a")
		r.Release()
		wait(2 * idleLife)
		r = b.reopen(r.Play)
		b.play(r, "b", "c")
		for since, want := range map[string]string{
			"0":   "3-0 whole (1)", // from before the room was rebuilt
			"1-0": "3-0 b c aside (1)",
			"2":   "3-0 c aside (1)",
			"3-0": "3-0 aside (1)",
		} {
			stamp, _ := ParseStamp(since)
			same(t, next(t, r.Follow(stamp, "", "")), want)
		}
		_, err := r.Follow(Stamp{Version: 4}, "", "").Frame(describe)
		same(t, err, ErrAhead)
	})
}

func TestAFrameIsRenderedOnceForEachAudience(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		r := b.create("words")
		var viewers []*Viewer
		for _, audience := range []string{"en", "es", "en", "es", "en"} {
			viewers = append(viewers, follow(t, r, "", audience))
		}
		b.play(r, "a")
		renders := 0
		for _, v := range viewers {
			frame, _ := v.Frame(func(Frame) ([]byte, error) { renders++; return []byte(v.audience), nil })
			same(t, string(frame), v.audience)
		}
		same(t, renders, 2)
	})
}

func TestPeopleAreCountedOnceHoweverManyPagesTheyHave(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		r := b.create("words")
		ana, luis, luisAgain := follow(t, r, "ana", ""), follow(t, r, "luis", ""), follow(t, r, "luis", "")
		wait(headCountDelay)
		same(t, next(t, ana), "0-0 (2)")
		luis.Close()
		wait(headCountDelay)
		same(t, next(t, ana), "0-0 (2)")
		luisAgain.Close()
		wait(headCountDelay)
		same(t, next(t, ana), "0-0 (1)")
	})
}

func TestAProcessThatFallsSilentNoLongerCounts(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		r := b.create("words")
		v := follow(t, r, "ana", "")
		b.receive(Signal{Type: ViewersChanged, Room: r.ID, Process: "other", Viewers: 30})
		same(t, next(t, v), "0-0 (31)")
		wait(headCountLife + 2*housekeepingPeriod)
		same(t, next(t, v), "0-0 (1)")
	})
}

func TestAViewerKeepsItsRoomInMemory(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		r := b.create("words")
		v := follow(t, r, "", "")
		r.Release()
		wait(2 * idleLife)
		same(t, b.Len(), 1)
		v.Close()
		wait(2 * idleLife)
		same(t, b.Len(), 0)
	})
}

func TestAClockedGameTicksWithoutWriting(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		r := b.create("metronome")
		v := follow(t, r, "", "")
		b.play(r, "start")
		started := time.Now()
		<-v.Wake()
		same(t, next(t, v), "1-0")
		for tick := 1; tick <= 2; tick++ {
			<-v.Wake()
			same(t, time.Since(started), time.Duration(tick)*time.Second)
			same(t, next(t, v), fmt.Sprint("1-", tick, " hand"))
		}

		v.Close()
		wait(2 * time.Second)
		r.Read(func(stamp Stamp) { same(t, stamp, Stamp{1, 4}) })
		same(t, len(b.fake.logs[r.ID]), 1)
	})
}

func TestASignalIsNotLostToAPassingFailure(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		r := b.create("words")
		v := follow(t, r, "", "")
		b.fake.logs[r.ID], b.fake.unreadable = []Event{{Version: 1, Text: "elsewhere"}}, 3
		b.receive(Signal{Type: LogChanged, Room: r.ID})
		wait(time.Second)
		same(t, next(t, v), "1-0 elsewhere")
	})
}
