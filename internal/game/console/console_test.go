package console

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/grilla/grilla/internal/room"
)

func opened(t *testing.T, events ...string) *Game {
	t.Helper()
	g, err := Open(`{"width":4,"height":2}`)
	for i := 0; err == nil && i < len(events); i++ {
		_, err = g.Apply(room.Event{Version: int64(i + 1), Text: events[i]})
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestConsoleKeepsTheLatestEvents(t *testing.T) {
	entries := opened(t, strings.Fields(strings.Repeat("clear undo ", 60))...).Console()
	if len(entries) != consoleLength || entries[0].Version != 71 || entries[consoleLength-1].Text != "undo" {
		t.Errorf("got %+v", entries)
	}
}

func TestWornOutRoomAnswersButDoesNotChange(t *testing.T) {
	misses := strings.Repeat("\ndelete_rect 3 0 1 1", maxWork/19_999)
	g := opened(t, "line a -9999 -9999 9999 9999"+misses)
	if _, err := g.Resolve("clear"); err == nil || !strings.Contains(err.Error(), "drawing.worn_out") {
		t.Errorf("clear gave %v", err)
	}
	if outcome, err := g.Resolve("list"); err != nil || len(outcome.List) != 1 {
		t.Errorf("list gave %v, %v", outcome, err)
	}
}

func TestASnapshotDoesNotGrowWithTheLog(t *testing.T) {
	script := "new a 0 0 1 1" + strings.Repeat("\nmove a 1 0\nmove a -1 0", 5000)
	data, err := opened(t, script, "clear", script, "undo").Snapshot()
	if err != nil || len(data) > len(script)/10 {
		t.Errorf("got %d bytes for scripts of %d, and %v", len(data), len(script), err)
	}
}

func TestRestoredGameGoesOnAsTheReplayedOne(t *testing.T) {
	events := []string{"box a 0 0 4 2", "new x 0 0 1 1", "delete_rect 0 0 1 1", "screen 9 3", "undo", "undo", "redo", "redo", "undo", "undo", "undo"}
	for cut := range events {
		data, err := opened(t, events[:cut]...).Snapshot()
		g, want := opened(t), opened(t, events...)
		for i, text := range events[:cut] {
			g.Recall(room.Event{Version: int64(i + 1), Text: text})
		}
		err = cmp.Or(err, g.Restore(data))
		for i := cut; err == nil && i < len(events); i++ {
			_, err = g.Apply(room.Event{Version: int64(i + 1), Text: events[i]})
		}
		if err != nil || g.Drawing.Screen().String() != want.Drawing.Screen().String() || fmt.Sprint(g.Console()) != fmt.Sprint(want.Console()) {
			t.Errorf("restored after %d events: %v, showing\n%s", cut, err, g.Drawing.Screen())
		}
	}
}

func TestATaskHasTheFiguresAndNoHistory(t *testing.T) {
	g := opened(t, "screen 9 2", "text a 0 0 ANSWER", "delete a", "text b 0 1 2 + 2")
	setup, err := json.Marshal(g.AsTask())
	if err != nil || string(setup) != `{"width":9,"height":2,"figures":["text b 0 1 2 + 2"]}` {
		t.Fatalf("got %s, %v", setup, err)
	}
	task, err := Open(string(setup))
	if err != nil || task.Drawing.CanUndo() || task.Drawing.Script() != "# retroscreen 9 2\ntext b 0 1 2 + 2\n" {
		t.Errorf("got %v, %v", task, err)
	}
}

func TestTwoPeopleAreToldOfAClash(t *testing.T) {
	for session, want := range map[string]string{
		"A:text a 0 0 x|B:undo":                                         `undid_other Other="A" Step="text a 0 0 x"`,
		"A:text a 0 0 x|B:move a 1 0|B:undo|A:redo|A:undo":              `undid_other Other="B" Step="move a 1 0"`,
		"A:text a 0 0 x|A:label a one|B:label a two":                    `replaced_words New="two" Old="one" Other="A"`,
		"A:text a 0 0 x|B:move a 1 0|B:undo|A:undo":                     "",
		"A:text a 0 0 x|A:label a one|A:label a two":                    "",
		"A:text a 0 0 x|A:label a one|A:undo|B:label a two":             "",
		"A:text a 0 0 x|A:label a y|B:clear|B:text a 0 0 z|B:label a w": "",
	} {
		g := opened(t)
		for move := range strings.SplitSeq(session, "|") {
			if _, err := g.Apply(room.Event{Actor: move[:1], Text: move[2:]}); err != nil {
				t.Fatal(err)
			}
		}
		last := g.Console()[g.events-1]
		if got := fmt.Sprint(last.Notices); !strings.Contains(got, want) || (want == "") != (last.Clashed() == nil) {
			t.Errorf("%s gave %s", session, got)
		}
	}
}
