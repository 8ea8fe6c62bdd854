package puzzle

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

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

// recordOf returns what the last win is to a visitor whose browsers are those actors: "alone", "together", or "" for no record.
func (g *table) recordOf(actors ...string) string {
	var earned []room.ListedAchievement
	for _, actor := range actors {
		win := g.wins[len(g.wins)-1]
		if win.Data = win.Players[actor]; win.Data != "" {
			earned = append(earned, room.ListedAchievement{Achievement: win})
		}
	}
	switch record, ok := ReadRecords(earned).Best[g.Puzzle.Fingerprint()]; {
	case !ok:
		return ""
	case record.Share.Alone():
		return "alone"
	}
	return "together"
}

func TestARecordGoesToThoseWhoPaintedTheirShare(t *testing.T) {
	for moves, want := range map[string][2]string{
		"ana paint 0 0 0 19":                                   {"alone", ""},
		"bo cross 0 0, ana paint 0 0 0 19":                     {"alone", ""},
		"ana paint 0 0 0 17, bo paint 0 18 0 19":               {"together", "together"},
		"ana paint 0 0 0 18, bo paint 0 19":                    {"together", ""},
		"bo paint 0 19, ana paint 0 0 0 18":                    {"together", ""},
		"ana paint 0 0 0 19, bo reset, bo paint 0 0 0 19":      {"", "alone"},
		"ana paint 0 0 0 18, ana paint 0 19, bo undo, bo redo": {"alone", ""},
	} {
		g := newTable(t, strings.Repeat("#", 20), "")
		for move := range strings.SplitSeq(moves, ", ") {
			g.player, move, _ = strings.Cut(move, " ")
			g.play(move)
		}
		if got := [2]string{g.recordOf("ana"), g.recordOf("bo")}; got != want {
			t.Errorf("%s: the records are %q, want %q", moves, got, want)
		}
	}
}

func TestARecordFollowsFromTheSharesInAnyOrder(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		painters := rapid.SliceOfN(rapid.IntRange(0, 7), 1, 40).Draw(rt, "the painter of each cell")
		g, cells, everybody := newTable(t, strings.Repeat("#", len(painters)), ""), map[string]int{}, []string{}
		order := make([]int, len(painters))
		for i := range order {
			order[i] = i
		}
		for _, cell := range rapid.Permutation(order).Draw(rt, "order") {
			if g.player = strconv.Itoa(painters[cell]); cells[g.player] == 0 {
				everybody = append(everybody, g.player)
			}
			cells[g.player]++
			g.play("paint 0 " + strconv.Itoa(cell))
		}
		total := float64(len(painters))
		for actor, own := range cells {
			want := ""
			if len(cells) == 1 {
				want = "alone"
			} else if float64(own) >= min(total/10, total/float64(len(cells))/2) {
				want = "together"
			}
			if got := g.recordOf(actor); got != want {
				rt.Fatalf("%s has the record %q, want %q", actor, got, want)
			}
		}
		if got := g.recordOf(everybody...); got != "alone" {
			rt.Fatalf("one visitor with all these browsers has the record %q", got)
		}
	})
}

func TestATaskIsTimedThroughAResetAndNotWhileItsClassIsClosed(t *testing.T) {
	g := newTable(t, "###", "")
	g.Task, g.facts = &Task{}, ClassFacts{Closed: time.Hour} // before the first move
	g.play("paint 0 0", "reset")
	g.now, g.facts = g.now.Add(time.Minute), ClassFacts{Closed: time.Hour + time.Minute, ForkHelps: 2}
	g.play("paint 0 0 0 2", "reset", "paint 0 0 0 2")
	result := g.Summary().Result
	if *result.Seconds != 2 || g.WinTime() != 2*time.Second || len(g.wins) != 1 || g.best() != (Win{Millis: 2000, Helped: true}) || g.Helps() != 2 {
		t.Errorf("the result is %d s with %d helps, the panel shows %v, and the wins are %v", *result.Seconds, g.Helps(), g.WinTime(), g.wins)
	}
}

func TestAStreakEndsTodayOrYesterday(t *testing.T) {
	today := time.Date(2026, time.March, 2, 23, 0, 0, 0, time.UTC)
	for days, want := range map[string]int{
		"": 0, "03-02": 1, "03-01": 1, "02-28": 0, "03-02 03-01 02-28 02-26": 3, "03-01 02-28": 2, "03-02 02-28": 1,
	} {
		var earned []room.ListedAchievement
		for day := range strings.FieldsSeq(days) {
			earned = append(earned, room.ListedAchievement{Room: int64(len(earned)), Achievement: room.Achievement{Key: WinKey, Data: `{"day": "2026-` + day + `"}`}})
		}
		if got := ReadRecords(earned).Streak(today); got != want {
			t.Errorf("%q: the streak is %d, want %d", days, got, want)
		}
	}
}
