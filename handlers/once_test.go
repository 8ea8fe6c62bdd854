package handlers

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/grilla/grilla/internal/store/pgtest"
)

func (c *client) version(room string) int64 { return stateOf[stateHead](c, room).Version }

// batch sends moves together, each written "ID MOVE", and checks what became of each.
func (c *client) batch(room, outcomes string, moves ...string) answer {
	c.t.Helper()
	var fields []string
	for _, move := range moves {
		id, move, _ := strings.Cut(move, " ")
		fields = append(fields, "batch", url.Values{"move": {move}, "move_id": {id}}.Encode())
	}
	got := c.htmx().post(room+"/moves", fields...)
	if header := got.header.Get(outcomesHeader); header != outcomes {
		c.t.Errorf("%q came to %q, want %q: %.300s", moves, header, outcomes, got.body)
	}
	return got
}

const threeByOne = "width 3\nheight 1\nrows\n3\ncolumns\n1\n1\n1\n"

func TestAMoveWithAnIDIsPlayedOnceInEveryKindOfRoom(t *testing.T) {
	a := startApp(t)
	moves := map[string][]string{}
	for path, script := range map[string][]string{
		"/nonogram":        {"hint", "cross 0 0", "undo", "reveal 1 1"},
		"/nonogram/drafts": {"paint 0 0", "invert", "undo"},
		"/robots?seed=1":   {"step", "new", "strategy reactive"},
		"/robots/experiments?dirt=50&robots=5&width=16&height=16&strategy=optimized&seeds=3000": {"stop"},
		"/retroscreen": {"new a 0 0 2 1", "move a 1 0\nmove a 1 0", "undo"},
	} {
		moves[a.curl().create(path)] = script
	}
	moves[a.curl().create(a.curl().create("/robots")+"/edit")] = []string{"clear", "undo"}

	sendAll := func() (versions []int64) {
		c := a.curl()
		for _, room := range slices.Sorted(maps.Keys(moves)) {
			for _, move := range moves[room] {
				var twins sync.WaitGroup
				for range 3 {
					twins.Go(func() {
						if got := c.htmx().post(room+"/moves", "move", move, "move_id", move); got.status != http.StatusOK || !strings.Contains(got.body, "<hx-partial") {
							t.Errorf("%q: %d %.300s", move, got.status, got.body)
						}
					})
				}
				twins.Wait()
			}
			versions = append(versions, c.version(room))
			if moves[room][0] != "stop" && c.version(room) != int64(len(moves[room])) { // an experiment logs its results too
				t.Errorf("%q made %d events", moves[room], c.version(room))
			}
		}
		return versions
	}
	before := sendAll()
	a.restart()
	if after := sendAll(); !slices.Equal(before, after) {
		t.Errorf("the versions went from %v to %v", before, after)
	}
}

func TestReplicasKnowEachOthersMovesAndCreations(t *testing.T) {
	url := pgtest.New(t).URL(t)
	here, there := startAppOn(t, url).curl(), startAppOn(t, url).curl()
	room := here.create("/nonogram", "puzzle", threeByOne, "once", "k")
	if again := there.create("/nonogram", "puzzle", threeByOne, "once", "k"); again != room {
		t.Errorf("one request made %s and %s", room, again)
	}
	here.batch(room, "200", "a paint 0 0")
	there.batch(room, "200,200", "a paint 0 0", "b paint 0 1").want(http.StatusOK, `id="c0-0"`, `id="c0-1"`)
	if got := stateOf[puzzleState](here, room); got.Version != 2 || got.Grid.Strings()[0] != "##." {
		t.Errorf("got %+v", got)
	}
}

func TestABatchIsPlayedInOrderPastARefusalAndNeverAgain(t *testing.T) {
	c := startApp(t).curl()
	room := c.create("/nonogram", "puzzle", threeByOne)
	want := func(grid string) {
		t.Helper()
		if got := stateOf[puzzleState](c, room).Grid.Strings()[0]; got != grid {
			t.Errorf("the board is %s, want %s", got, grid)
		}
	}
	sent := []string{"a undo", "b paint 0 0", "c paint 9 9", "d cross 0 1"}
	got := c.batch(room, "422,200,422,200", sent...).want(http.StatusUnprocessableEntity, `id="c0-0"`, `id="c0-1"`, `id="notice"`)
	if got.find("hx-partial#c0-0").Length() != 1 {
		t.Errorf("a cell comes more than once: %s", got.body)
	}
	want("#X.")
	c.batch(room, "422,200,422,200,200", append(sent, "e cross 0 2")...) // the undo would now succeed, out of its turn
	want("#XX")
	c.batch(room, "200,200", "f undo", "g undo")
	want("#..")

	c.batch(room, "422,422,200", strings.Repeat("ñ", 65)+" undo", "\x00 undo", strings.Repeat("ñ", 64)+" redo").want(http.StatusUnprocessableEntity, "64 characters")
	c.batch(room, "", slices.Repeat([]string{" undo"}, maxBatch+1)...).want(http.StatusRequestEntityTooLarge, "100")
	c.post(room+"/moves", "batch", "move=undo", "batch", "move=%zz").want(http.StatusBadRequest)
	c.batch(stateOf[stateHead](c, room).WatchURL, "", "b paint 0 0").want(http.StatusForbidden)
	want("#X.")

	fork := c.create(room + "/fork")
	c.batch(fork, "200", "b paint 0 0")
	if c.version(fork) != c.version(room)+1 {
		t.Error("a fork took over its original's ids")
	}
}

func TestAnUndoThatNamesItsMoveTakesBackNoOther(t *testing.T) {
	app := startApp(t)
	c, other := app.curl(), app.browser()
	room := c.create("/nonogram", "puzzle", threeByOne)
	send := func(outcomes, grid string, forms ...string) {
		t.Helper()
		var fields []string
		for _, form := range forms {
			fields = append(fields, "batch", form)
		}
		got := c.htmx().post(room+"/moves", fields...).header.Get(outcomesHeader)
		if board := stateOf[puzzleState](c, room).Grid.Strings()[0]; got != outcomes || board != grid {
			t.Errorf("%.200q came to %q and %s, want %q and %s", forms, got, board, outcomes, grid)
		}
	}
	other.get(room)
	other.batch(room, "200", "theirs paint 0 0")
	send("200,200,200", "#..", "move=paint 0 0 was .&move_id=a", "move=undo&move_id=b&reverses=a", "move=redo&move_id=c&reverses=b")
	send("422,200", "#..", "move=paint 9 9&move_id=d", "move=undo&move_id=e&reverses=d")
	steps := []string{"move=paint 0 1&move_id=f", "move=cross 0 2&move_id=g", "move=undo&move_id=h&reverses=g", "move=undo&move_id=i&reverses=f", "move=redo&move_id=j&reverses=i"}
	send("200,200,200,200,200", "##.", steps...)
	send("200,200,200,200,200", "##.", steps...)

	other.batch(room, "200", "later cross 0 2")
	send("422", "##X", "move=undo&move_id=k&reverses=j")
	send("422", "##X", "move=undo&move_id=l&reverses=%00")
}

func TestABatchsFieldsHaveTheLimitOfAForms(t *testing.T) {
	c := startApp(t).curl()
	room := c.create("/nonogram", "puzzle", threeByOne)
	c.post(room+"/moves", "batch", "move=paint&arg="+strings.Repeat("0", maxPlainFields+1)).want(http.StatusUnprocessableEntity, "128")
}

func TestOnlyTheSameFormFromTheSameVisitorLeadsToTheSameRoom(t *testing.T) {
	a := startApp(t)
	ana, ben := a.browser(), a.browser()
	ana.get("/")
	ben.get("/")
	rooms := map[string]bool{}
	for range 2 {
		for _, room := range []string{
			ana.create("/robots", "once", "k"), ben.create("/robots", "once", "k"), a.curl().create("/robots", "once", "k"),
			ana.create("/robots", "once", "l"), ana.create("/robots", "once", "k", "width", "9"), ana.create("/retroscreen", "once", "k"),
			ana.upload("/retroscreen", "a.txt", "new a 0 0 1 1", "once", "k").location(),
			ana.upload("/retroscreen", "a.txt", "new b 0 0 1 1", "once", "k").location(),
			ana.create("/robots"), // no key: a new room each time
		} {
			rooms[room] = true
		}
	}
	if len(rooms) != 8+2 {
		t.Errorf("%d rooms were made", len(rooms))
	}
}

func TestPublishingTwiceAtOnceMakesOnePuzzle(t *testing.T) {
	c := startApp(t).browser()
	draft := c.create("/nonogram/drafts")
	c.play(draft, "paint 0 0")
	var clicks sync.WaitGroup
	for range 2 {
		clicks.Go(func() {
			if got := c.post(draft+"/publish", "title", "Dot", "once", "k"); got.status != http.StatusSeeOther {
				t.Errorf("status %d", got.status)
			}
		})
	}
	clicks.Wait()
	if got := stateOf[draftState](c, draft); got.Version != 2 || got.PublishedURL == "" {
		t.Errorf("got version %d, published at %q", got.Version, got.PublishedURL)
	}
}
