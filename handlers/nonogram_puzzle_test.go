package handlers

import (
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/format"
	"github.com/grilla/grilla/internal/game/puzzle"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/nonogramview"
)

const startedPuzzle = `init([[2],[1]], [[1],[2],[]], [["#",_,_], [_,"#","X"]]).`

// checkers returns a square text picture with the longest clues that its size allows.
func checkers(side int) string {
	row := strings.Repeat("#.", side)
	return strings.Repeat(row[:side]+"\n"+row[1:side+1]+"\n", side/2)
}

func wantGrid(c *client, room string, rows ...string) {
	c.t.Helper()
	if got := stateOf[puzzleState](c, room).Grid.Strings(); !slices.Equal(got, rows) {
		c.t.Errorf("the board is %q, want %q", got, rows)
	}
}

func TestAPuzzlesStateFollowsItsMovesAndSurvivesARestart(t *testing.T) {
	a := startApp(t)
	c := a.curl()
	room := c.create("/nonogram", "puzzle", startedPuzzle)
	c.get(room+"/state.json").want(http.StatusOK,
		`"rows":[[2],[1]],"cols":[[1],[2],[]],"grid":["#..",".#X"],"rows_satisfied":[false,true],"cols_satisfied":[true,false,true],"solved":false`)
	c.play(room, "cross 0 0", "reset", "undo", "redo", "reveal 1 0", "hint", "explain", "solution")
	shown := func() string {
		return c.get(room).find("#board, #advice, #history").Text() + c.get(room).find("#solution path").AttrOr("d", "none")
	}
	before := shown()
	a.restart()
	if after := shown(); after != before || strings.HasSuffix(after, "none") {
		t.Errorf("before the restart:\n%s\nafter it:\n%s", before, after)
	}
	c.play(room, "apply", "paint 0 1")
	c.get(room+"/state.json").want(http.StatusOK, `"grid":["##X","X#X"]`, `"solved":true`)
	c.play(room, "paint 0 0")
	c.get(room+"/state.json").want(http.StatusOK, `"rows_satisfied":[false,true]`, `"solved":false`)
}

func TestAClickOnA30By30SendsUnder4KB(t *testing.T) {
	c := startApp(t).browser().with("Accept-Language", "es").with("Accept-Encoding", "identity")
	room := c.create("/nonogram", "puzzle", checkers(30))
	stream := c.follow(room + "/events?since=0-0")
	stream.until("id: 0-0")
	for i, move := range []string{"paint 14 14", "cross 15 16", "paint 29 29"} {
		c = c.app.browser().with("Accept-Language", "es").with("Accept-Encoding", "identity") // each player adds a mark to the frame
		c.get(room)
		answer, frame := c.play(room, move).body, stream.until(fmt.Sprintf("id: %d-0", i+1))
		t.Logf("%s: an answer of %d bytes, and a frame of %d", move, len(answer), len(frame))
		if max(len(answer), len(frame)) >= 4000 || !strings.Contains(answer, "data-mark") {
			t.Errorf("%s: the answer is %d bytes and the frame %d:\n%s", move, len(answer), len(frame), answer)
		}
	}
}

func TestACellSentWithoutScriptsFollowsThePreferences(t *testing.T) {
	c := startApp(t).browser()
	room := c.create("/nonogram", "puzzle", "#..\n.##\n")
	c.post("/preferences", "mode", "cross")
	if got := c.post(room+"/moves", "cell", "1 0").location(); got != room+"#c1-0" {
		t.Errorf("the move leads back to %s", got)
	}
	c.post("/preferences", "mode", "paint", "crosses", "auto")
	c.post(room+"/moves", "cell", "0 0").location()
	wantGrid(c, room, "#XX", "X..")
	for range 2 {
		if got := c.post(room+"/moves", "cell", "1 1 was .").location(); got != room+"#c1-1" {
			t.Errorf("the move leads back to %s", got)
		}
	}
	wantGrid(c, room, "#XX", "X#.")
	c.post(room+"/moves", "cell", "5 5").want(http.StatusUnprocessableEntity, "off the board", `id="c0-0"`)
}

func TestAVerdictArrivesOnTheStreamAndIsWorkedOutOnce(t *testing.T) {
	a := startApp(t)
	c := a.curl()
	room := c.create("/nonogram", "puzzle", `init([[1],[1]], [[1],[1]], [["#","#"], [_,_]]).`)
	c.follow(room + "/events").until("The starting cells of row 1 contradict its clue")

	id := a.roomAt(room).ID
	note, _ := a.store.Note(t.Context(), id, "verdict")
	mustDo(t, a.store.SetNote(t.Context(), id, "verdict", strings.Replace(note, `"none"`, `"unknown"`, 1)))
	a.restart()
	c.follow(room + "/events").until("Solutions unknown")
	c.get(room+"/state.json").want(http.StatusOK, `"verdict":"unknown"`)
}

func TestHelpExplainsAPuzzleWithNoSolution(t *testing.T) {
	c := startApp(t).curl()
	room := c.create("/nonogram", "puzzle", `init([[1]], [[1],[1]], [[_,_]]).`)
	const why = "The row clues add up to 1"
	c.get(room).want(http.StatusOK, "No solution", why)
	for _, move := range []string{"hint", "check", "reveal 0 0", "solution"} {
		c.post(room+"/moves", "move", move).want(http.StatusUnprocessableEntity, why)
	}
	c.get(room+"/export/pbm").want(http.StatusUnprocessableEntity, why)
	c.play(room, "paint 0 0")
	wantGrid(c, room, "#.")
}

func TestAPuzzleDownloadsInEveryFormat(t *testing.T) {
	c := startApp(t).curl()
	room := c.create("/nonogram", "puzzle", startedPuzzle)
	want := stateOf[nonogram.Puzzle](c, room)
	c.play(room, "cross 0 0")
	page := c.get(room)
	for _, f := range format.Formats() {
		link := room + "/export/" + string(f)
		download := c.get(link).want(http.StatusOK)
		if warned := strings.Contains(page.find(`a[href="`+link+`"]`).Text(), "Without the starting cells"); warned == f.KeepsStart() {
			t.Errorf("%s: the warning about starting cells is wrong", f)
		}
		if f == format.PNG || f == format.SVG {
			continue
		}
		read, err := format.Read("", []byte(download.body))
		if err != nil {
			t.Fatalf("%s: %v", f, err)
		}
		if got := read.Puzzles[0]; fmt.Sprint(got.Rows, got.Cols) != fmt.Sprint(want.Rows, want.Cols) || reflect.DeepEqual(got.Start, want.Start) != f.KeepsStart() {
			t.Errorf("%s reads back as %+v", f, got)
		}
	}
	played, err := format.Read("", []byte(c.get(page.find(`a[href$="/board"]`).AttrOr("href", "")).body))
	if err != nil || !slices.Equal(played.Puzzles[0].Start.Strings(), []string{"X..", ".#X"}) {
		t.Errorf("the board in play reads back as %+v, with %v", played, err)
	}
	c.get(room + "/export/doc").want(http.StatusNotFound)
}

func TestABestTimeIsTheVisitorsOwnInAnyRoomOfThePuzzle(t *testing.T) {
	a := startApp(t)
	c := a.browser()
	first, second := c.create("/nonogram", "puzzle", "##."), c.create("/nonogram", "puzzle", "##.")
	c.get(first)
	c.get(second)
	c.get(second + "/best").want(http.StatusNoContent)
	c.play(second, "paint 0 0 0 1")
	c.get(first+"/best").want(http.StatusOK, "Your best: 0:00<")
	c.play(first, "hint", "apply")
	c.get(second+"/best").want(http.StatusOK, "Your best: 0:00<")
	a.browser().get(first + "/best").want(http.StatusNoContent)
}

func TestAPublishedPuzzleGivesEachVisitorABoard(t *testing.T) {
	a := startApp(t)
	author := a.curl()
	draft := author.create("/nonogram/drafts", "width", "2", "height", "1")
	author.play(draft, "invert")
	author.create(draft + "/publish")
	c, link := a.browser(), stateOf[draftState](author, draft).PublishedURL
	if page := c.get(link).want(http.StatusOK, "Start solving"); page.find("[name=cell], [name=move]").Length() > 0 {
		t.Error("the published page has controls for moves")
	}
	c.htmx().post("/nonogram/"+a.roomAt(link).Play+"/moves", "move", "paint 0 0").want(http.StatusUnprocessableEntity, "is published")
	mine, theirs := c.create(link+"/fork"), a.browser().create(link+"/fork")
	c.play(mine, "paint 0 0")
	wantGrid(c, mine, "#.")
	wantGrid(c, theirs, "..")
	wantGrid(c, link, "..")
}

func TestAPuzzlesCreditsStayText(t *testing.T) {
	c := startApp(t).curl()
	page := c.get(c.create("/nonogram", "puzzle", `{"rows": [[1]], "cols": [[1]], "title": "<i>{{.T}}</i>", "author": "<i>A</i>"}`))
	if page.find("h1").Text() != "<i>{{.T}}</i>" || !strings.Contains(page.find(".puzzle-about").Text(), "By <i>A</i>") {
		t.Errorf("the title is %q and the credits %q", page.find("h1").Text(), page.find(".puzzle-about").Text())
	}
}

// BenchmarkClick plays and draws a click, with no store or network, on boards whose clues are all alike.
func BenchmarkClick(b *testing.B) {
	for _, side := range []int{10, 30, 100, 250} {
		b.Run(fmt.Sprintf("%dx%d", side, side), func(b *testing.B) {
			picture := nonogram.NewGrid(side, side)
			for i := range side {
				picture[i][i], picture[i][(i+2)%side], picture[i][(i+5)%side] = nonogram.Painted, nonogram.Painted, nonogram.Painted
			}
			setup, _ := json.Marshal(puzzle.Setup{Puzzle: nonogram.FromPicture(picture)})
			g, err := puzzle.Open(string(setup))
			if err != nil {
				b.Fatal(err)
			}
			b.ReportAllocs()
			var html []byte
			for b.Loop() {
				move, _ := g.Parse("paint 4 7")
				outcome, _ := g.Resolve(move, time.Now())
				parts, _ := g.Apply(room.Event{Text: outcome.Event})
				html, err = renderHTML(b.Context(), views.Visitor{}, views.Frame(room.Frame{}, nonogramview.PuzzleFragments(g, parts, false)))
				if err != nil || len(parts) == 0 {
					b.Fatal(parts, err)
				}
			}
			b.ReportMetric(float64(len(html)), "bytes")
		})
	}
}

func TestOneOfSeveralSolutionsGoesOnceAMarkContradictsIt(t *testing.T) {
	c := startApp(t).browser()
	drawn := func(room string) string { return c.get(room).find("#solution path").AttrOr("d", "") }
	gone := 0
	for _, move := range []string{"paint 0 0", "paint 0 1"} { // each is in one diagonal
		room := c.create("/nonogram", "rows", "1\n1", "columns", "1\n1")
		c.play(room, "solution")
		first := drawn(room)
		if c.play(room, move); drawn(room) == first {
			continue
		}
		gone++
		if c.play(room, "solution"); drawn(room) == "" || drawn(room) == first {
			t.Errorf("after %s, the solution is %q; it was %q", move, drawn(room), first)
		}
	}
	if gone != 1 {
		t.Errorf("%d of the two marks put the solution away", gone)
	}
}
