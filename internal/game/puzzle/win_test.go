package puzzle

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/grilla/grilla/internal/room"
)

func (g *table) best() Win { return ReadRecords(g.results).Best[g.Puzzle.Fingerprint()].Win }

func TestTheClockRunsFromTheFirstMoveToTheWin(t *testing.T) {
	g := newTable(t, "###", "")
	g.play("paint 0 0", "paint 0 1")
	g.now = g.now.Add(12 * time.Hour)
	g.play("paint 0 2", "check")
	want := time.Second + IdleLimit
	if best := g.best(); g.Clock != (Clock{Elapsed: want}) || best != (Win{Millis: want.Milliseconds()}) {
		t.Errorf("the clock is %+v and the win %+v, want %v without help", g.Clock, best, want)
	}
}

func TestAPauseStopsTheClockUntilTheNextEvent(t *testing.T) {
	for _, resume := range []string{"resume", "cross 0 2"} {
		g := newTable(t, "##.", "")
		g.play("paint 0 0", "pause", "pause")
		g.now = g.now.Add(time.Minute)
		if g.play(resume, "paint 0 1"); g.best().Time() != 2*time.Second || len(g.log) != 4 {
			t.Errorf("with %s, the win is %+v after %v", resume, g.best(), g.log)
		}
	}
}

func TestEachAttemptHasItsOwnTimeAndHelpStays(t *testing.T) {
	g := newTable(t, "##", "")
	g.play("cross 0 0", "paint 0 0", "reset", "undo", "paint 0 1")
	g.play("reset", "solution", "reset", "paint 0 0 0 1")
	var got []string
	for _, win := range g.wins {
		got = append(got, win.Key+" "+win.Data)
	}
	want := []string{`solved-1 {"ms":3000}`, `solved-3 {"ms":0,"helped":true}`}
	if first, _ := g.FirstWin(); !slices.Equal(got, want) || g.best() != (Win{Millis: 3000}) || first != g.best() {
		t.Errorf("the wins are %q, the best %+v and the first %+v", got, g.best(), first)
	}
}

func TestHelpSeenInOneRoomCountsInLaterOnes(t *testing.T) {
	peeked, clean := newTable(t, "##", ""), newTable(t, "##", "")
	peeked.play("solution")
	clean.now = peeked.now
	clean.play("paint 0 0 0 1")
	if clean.best().Helped {
		t.Error("the win is helped in itself")
	}
	if clean.results = append(clean.results, peeked.results...); !clean.best().Helped {
		t.Error("the win is not helped by the look at the solution")
	}
}

func TestAWinGoesToThoseWhoPlayed(t *testing.T) {
	for moves, want := range map[string]string{
		"ana paint 0 0 0 5":                                               "ana",
		"ana paint 0 0 0 2, bo paint 0 3 0 5":                             "ana bo",
		"ana paint 0 0, bo paint 0 1, ana paint 0 2 0 5":                  "ana bo",
		"bo paint 0 0, ana paint 0 1 0 4, bo paint 0 5":                   "ana bo",
		"ana paint 0 0 0 4, bo paint 0 5":                                 "ana",
		"bo cross 0 0, ana paint 0 0 0 5":                                 "ana",
		"ana paint 0 0 0 4, ana paint 0 5, bo undo, bo paint 0 5":         "ana",
		"ana paint 0 0 0 5, bo reset, bo paint 0 0 0 5":                   "bo",
		"ana paint 0 0 0 4, bo cross 0 5, bo erase 0 5, bo paint 0 5 0 5": "ana",
	} {
		g := newTable(t, "######", "")
		for move := range strings.SplitSeq(moves, ", ") {
			g.player, move, _ = strings.Cut(move, " ")
			g.play(move)
		}
		if got := strings.Join(g.wins[len(g.wins)-1].Players, " "); got != want {
			t.Errorf("%s: the win goes to %q, want %q", moves, got, want)
		}
	}
}

func TestAStreakEndsTodayOrYesterday(t *testing.T) {
	today := time.Date(2026, time.March, 2, 23, 0, 0, 0, time.UTC)
	for days, want := range map[string]int{
		"": 0, "03-02": 1, "03-01": 1, "02-28": 0, "03-02 03-01 02-28 02-26": 3, "03-01 02-28": 2, "03-02 02-28": 1,
	} {
		var earned []room.Achievement
		for day := range strings.FieldsSeq(days) {
			earned = append(earned, room.Achievement{Result: room.Result{Key: WinKey, Data: `{"day": "2026-` + day + `"}`}})
		}
		if got := ReadRecords(earned).Streak(today); got != want {
			t.Errorf("%q: the streak is %d, want %d", days, got, want)
		}
	}
}
