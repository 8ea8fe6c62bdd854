package handlers

import (
	"cmp"
	"encoding/json"
	"flag"
	"go/parser"
	"go/token"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/grilla/grilla/internal/locale"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/internal/store"
)

// A fixture is a database that one version wrote, NAME.db, beside the state that each of
// its rooms had, NAME.json. Neither is ever changed: a new kind or event gets a new fixture.
const fixtures = "testdata/fixtures"

var recordAs = flag.String("record", "", "record a new fixture with this name")

// tour is a room to record: the form that makes it, and its moves.
type tour struct {
	create string
	form   []string
	moves  []string // one that starts with "/" is a POST to that route of the room; "wait" waits for an experiment's first runs; "upload" opens a file
}

const fixturePuzzle = `{"rows": [[3], [1,1], [3]], "cols": [[3], [1,1], [3]], "grid": ["#..", "...", "..."]}`

var tours = []tour{
	{"/nonogram", nil, []string{"paint 0 0", "cross 1 1 1 3", "/fork"}},
	{"/nonogram", []string{"puzzle", fixturePuzzle}, []string{
		"paint 1 1", "check", "dismiss", "undo", "redo", "reset", "hint", "explain", "apply", "reveal 1 1", "solution", "hide", "undo",
	}},
	{"/nonogram", []string{"puzzle", fixturePuzzle}, []string{"paint 0 1 0 2", "paint 2 0 2 2", "paint 1 0", "paint 1 2"}},
	{"/nonogram", []string{"daily", "2026-03-02"}, []string{
		"try", "paint 0 0 was .", "discard", "try", "cross 1 1", "keep", "strike row 4 0", "unstrike row 4 0", "pause", "resume", "reveal 2 2", "try", "paint 3 3", "reveal 4 4",
	}},
	{"/nonogram/drafts", nil, []string{"paint 0 0 0 1 0 2", "resize 4 3", "undo", "redo", "paint 1 1", "credits", "/publish"}},
	{"/nonogram", []string{"colours", "3", "width", "6", "height", "6", "seed", "1"}, []string{"paint 0 0 0 2 with b", "check", "undo", "hint", "explain", "apply", "reveal 5 5", "solution"}},
	{"/nonogram/drafts", nil, []string{"paint 0 0", "colour add", "paint 0 1 1 1 with b", "background #def", "undo", "redo", "/publish"}},
	{"/nonogram/drafts", nil, []string{"upload", "undo", "redo", "/publish"}},
	{"/robots", []string{"width", "5", "height", "4", "dirt", "4", "robots", "2", "seed", "1"}, []string{
		"play", "pause", "seek 3", "new 5", "strategy race", "speed 300", "pause", "seek 2",
	}},
	{"/robots", []string{"board", "R..*\n.#..\n....", "strategy", "greedy"}, []string{"seek 4", "/replay"}},
	{"/robots", []string{"plan", planFor("broken", "0113"), "strategy", "explorer"}, []string{"seek 4", "strategy greedy explorer", "drop 2", "new 3", "restore 1"}},
	{"/robots/boards", nil, []string{"wall 1 1 2 1", "resize 5 5", "undo", "redo", "dirt 0 4", "robot 4 4"}},
	{"/robots/experiments", []string{"dirt", "6", "robots", "1-2", "seeds", "2", "seed", "1"}, []string{"wait"}},
	{"/robots/experiments", []string{"width", "16", "height", "16", "dirt", "90", "robots", "9", "strategy", "optimized", "seeds", "99"}, []string{
		"stop", "resume", "wait", "stop",
	}},
	{"/retroscreen", []string{"sample", "skyline"}, []string{"clear", "undo"}},
	{"/retroscreen", nil, []string{
		"new x 3 1 4 2", "frame o 1 0 6 4", "line / 0 0 9 4", "copy x y 1 1", "copy x z", "move x -1 1", "raise x", "lower o 1",
		"delete z", "delete_rect 3 0 3 3", "combine", "clear", "undo", "redo", "undo", "new a 0 0 1 1\nmove a 1 1",
		strings.Repeat("move a 1 0\nmove a -1 0\n", 50) + "move a 0 1",
	}},
	{"/retroscreen", []string{"sample", "webapp"}, []string{"move d 0 2", "delete f", "undo"}},
	{"/retroscreen", []string{"diagram", "+---+    +---+\n| a |--->| b |\n+---+    +---+"}, []string{
		"box auto 2 8 12 5 a label that wraps", `text t 20 8 año\n  \\n`, "arrow auto a d one", "arrow z 30 1 40 6 loose", "label z changed", "copy z y 0 9",
		"resize d 14 6", "style d round", "align b 1 1", "dots * 50 1 51 2", "screen 60 20", "delete_rect 22 8 1 1", "combine", "undo",
	}},
	{"/retroscreen", []string{"diagram", "// .-----.  go  ┌─ db ─┐\n// | web +- - ->│ 日本 │\n// '-----'      └──────┘\n//  loose --> head"}, []string{
		"box shop 30 1 8 3\nlabel it The shop window\nfit it", "title shop Front", "stroke shop dashed", "lifeline one a 6", "lifeline two shop 6",
		"arrow order one two order", "arrow auto two two check", "arrow back shop:top:2 b", "heads back both", "via back 25 0", "arrow tap back 60,9",
		"ends tap - shop:right", "carry b 0 9", "resize a 9 4", "pixels % 70 0 2 2 73 0 1 1", `patch % 70 0 2 1 "ab"`, "prefix #",
	}},
}

// TestRecordFixture takes the tours, and with -record NAME keeps them as a fixture.
func TestRecordFixture(t *testing.T) {
	a := startApp(t)
	c := a.browser()
	states := map[string]map[string]any{}
	for _, tour := range tours {
		rooms := []string{pathOf(c.create(tour.create, tour.form...))}
		for _, move := range tour.moves {
			switch {
			case move == "wait":
				for len(stateOf[experimentState](c, rooms[0]).Results) == 0 {
					time.Sleep(10 * time.Millisecond)
				}
			case move == "upload":
				c.upload(rooms[0]+"/image", "dot.non", "title \"Dot\"\nwidth 1\nheight 1\nrows\n1\ncolumns\n1\n").location()
			case strings.HasPrefix(move, "/"):
				c.get(rooms[0]) // a visit brings its runs into the history
				latestRun := c.get("/robots/history").find("button[name=run]").AttrOr("value", "")
				rooms = append(rooms, pathOf(c.with("Accept", "text/plain").create(rooms[0]+move, "run", latestRun, "title", "Año «2»")))
			default:
				c.htmx().post(rooms[0]+"/moves", "move", move, "title", "Año «1»").want(http.StatusOK)
			}
		}
		for _, room := range rooms {
			state := stateOf[map[string]any](c, room)
			if state["playing"] == true { // its state would go on changing
				c.play(room, "pause")
				state = stateOf[map[string]any](c, room)
			}
			if published, ok := state["published_url"].(string); ok {
				states[published] = stateOf[map[string]any](c, published)
			}
			states[room] = state
			c.get(room)
		}
	}
	for _, room := range classTour(c) {
		states[room] = stateOf[map[string]any](c, room)
	}
	if *recordAs == "" {
		return
	}
	for _, state := range states { // these are worked out afresh, by whatever solver there is
		delete(state, "verdict")
		delete(state, "review")
	}
	name := filepath.Join(fixtures, *recordAs)
	text, _ := json.MarshalIndent(states, "", "\t")
	mustDo(t, store.Backup(t.Context(), a.db, name+".db"))
	mustDo(t, os.WriteFile(name+".json", append(text, '\n'), 0o644))
}

// classTour gives a lesson, and returns its rooms.
func classTour(c *client) (rooms []string) {
	board, drawing := c.create("/robots", "board", "R.*"), c.create("/retroscreen", "sample", "webapp")
	class := c.create("/classes", "title", "Año 3", "task", board, "task", drawing, "picture", "01", "picture", "02")
	own := c.create("/join/"+stateOf[play.ClassState](c, class).Code, "name", "Íñigo")
	c.play(class, "drop 4", "add "+c.create("/nonogram", "puzzle", fixturePuzzle), "ranking on", "close", "open")
	for _, task := range stateOf[play.StudentState](c, own).Tasks {
		rooms = append(rooms, task.URL)
	}
	c.create(rooms[0]+"/moves", "move", "plan", "plan", `{"board": ["R.*"], "robots": [{"path": [[0,0], [1,0], [2,0], [2,0]]}]}`)
	c.play(rooms[0], "seek 3", "pause")
	c.play(class, "instruct 5 Sin prisa.\nUna fila cada vez.")
	fork := c.create(rooms[3] + "/fork")
	c.play(fork, "check")
	c.get(fork + "/export/pbm").want(http.StatusOK)
	c.play(rooms[3], "hint", "paint 0 1 0 2", "paint 2 0 2 2", "paint 1 0", "paint 1 2")
	c.create(board+"/name", "name", "Pasillo")
	c.app.browser().create(strings.TrimPrefix(c.get("/me").find("#me-link").AttrOr("value", ""), c.url))
	return append(rooms, fork, class, own, c.create("/classes", "picture", "03", "help", "off"))
}

func pathOf(address string) string { return address[:strings.IndexAny(address+"?", "?#")] }

func mustDo(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// eachFixture serves a copy of each fixture, and gives visit the state that its rooms had, by path.
func eachFixture(t *testing.T, visit func(a *app, states map[string]any)) {
	names, _ := filepath.Glob(fixtures + "/*.db")
	if len(names) == 0 {
		t.Fatal("there is no fixture")
	}
	for _, name := range names {
		data, err := os.ReadFile(name)
		mustDo(t, err)
		copied := filepath.Join(t.TempDir(), "grilla.db")
		mustDo(t, os.WriteFile(copied, data, 0o600))
		data, err = os.ReadFile(strings.TrimSuffix(name, ".db") + ".json")
		mustDo(t, err)
		var states map[string]any
		mustDo(t, json.Unmarshal(data, &states))
		visit(startAppOn(t, copied), states)
	}
}

// holds reports whether a JSON value is another, but for fields that were added since.
func holds(now, then any) bool {
	switch then := then.(type) {
	case map[string]any:
		fields, ok := now.(map[string]any)
		if then["done"] == false && then["progress"] == 0.0 && then["seconds"] == 0.0 { // a task that was not started now has no figures
			for _, figure := range []string{"done", "progress", "seconds", "helps"} {
				then[figure] = nil
			}
		}
		for name, value := range then {
			ok = ok && holds(fields[name], value)
		}
		return ok
	case []any:
		items, ok := now.([]any)
		ok = ok && len(items) == len(then)
		for i, item := range then {
			ok = ok && holds(items[i], item)
		}
		return ok
	}
	return now == then
}

func TestOldDatabasesOpenUnchanged(t *testing.T) {
	eachFixture(t, func(a *app, states map[string]any) {
		c := a.curl() // which a student's link is enough for
		openCopy := func(room string) {
			c.get(room).want(http.StatusOK)
			if !strings.HasPrefix(room, "/classes") && a.roomAt(room).Kind == play.ExperimentKind {
				c.post(room+"/moves", "move", "stop") // which is refused if it has measured all its runs already
			}
		}
		for room, then := range states {
			if now := stateOf[any](c, room); !holds(now, then) {
				t.Errorf("%s is now\n%v\nand was\n%v", room, now, then)
			}
			c.get(room).want(http.StatusOK)
			if _, student := then.(map[string]any)["class"]; !student {
				openCopy(pathOf(c.create(room + "/fork")))
			}
			if !strings.HasPrefix(room, "/classes") {
				task := room
				if a.roomAt(room).Copy != 0 { // a student's work is set by its watch link
					task = stateOf[play.StateHead](c, room).WatchURL
				}
				class := c.create("/classes", "task", task)
				own := c.create("/join/"+stateOf[play.ClassState](c, class).Code, "name", "Ana")
				openCopy(stateOf[play.StudentState](c, own).Tasks[0].URL)
				c.get(class).want(http.StatusOK, "Ana")
			}
		}
		for room := range states { // the history and titles of whoever recorded it
			if strings.HasPrefix(room, "/retroscreen") && a.roomAt(room).Creator != "" {
				c.assume(a.roomAt(room).Creator)
			}
		}
		if c.get("/").want(http.StatusOK).find(".recent a").Length() == 0 {
			t.Error("the recent rooms are gone")
		}
		replay := c.get("/robots/history").find("form:has([name=run])")
		c.create(replay.AttrOr("action", ""), "run", replay.Find("button").AttrOr("value", ""))
	})
}

// assume gives the client the cookie of the visitor with that id.
func (c *client) assume(id string) {
	cookie, err := c.server.sessions.Codecs[0].Encode(formerCookie, map[any]any{"id": id})
	if err != nil {
		c.t.Fatal(err)
	}
	c.http.Jar = nil
	c.header.Set("Cookie", formerCookie+"="+cookie)
}

// documentedEvents returns the first word of each event that a kind's package comment lists.
func documentedEvents(t *testing.T, kind string) (verbs []string) {
	name := cmp.Or(map[string]string{"draft": "puzzleeditor", "floorplan": "boardeditor", "drawing": "console"}[kind], kind)
	file, err := parser.ParseFile(token.NewFileSet(), "../internal/game/"+name+"/"+name+".go", nil, parser.ParseComments|parser.PackageClauseOnly)
	mustDo(t, err)
	for _, match := range regexp.MustCompile(`(?m)^\t([a-z]+(?:, [a-z]+)*)`).FindAllStringSubmatch(file.Doc.Text(), -1) {
		verbs = append(verbs, strings.Split(match[1], ", ")...)
	}
	return verbs
}

func TestTheFixturesHoldEveryKindOfRoomAndEvent(t *testing.T) {
	recorded := map[string]bool{}
	eachFixture(t, func(a *app, states map[string]any) {
		for address := range states {
			if strings.HasPrefix(address, "/classes") {
				continue
			}
			record := a.roomAt(address)
			recorded[record.Kind] = true
			mustDo(t, a.store.Replay(t.Context(), record.ID, 0, func(event room.Event) error {
				recorded[record.Kind+" "+strings.Fields(event.Text)[0]] = true
				return nil
			}))
		}
	})
	for kind := range kinds {
		for _, verb := range append(documentedEvents(t, kind), "") {
			if name := strings.TrimSpace(kind + " " + verb); !recorded[name] {
				t.Errorf("no fixture has %q: add it to the tours, and record one", name)
			}
		}
	}
}

// A setup or an event can hold a message, such as a room's name or a hint's reason, by its key.
func TestStoredMessagesCanStillBeTold(t *testing.T) {
	names, _ := filepath.Glob(fixtures + "/*.db")
	keys := 0
	for _, name := range names {
		data, err := os.ReadFile(name)
		mustDo(t, err)
		for _, match := range regexp.MustCompile(`"key":"([a-z_]+\.[a-z0-9_]+)"`).FindAllSubmatch(data, -1) {
			keys++
			if key := string(match[1]); locale.English.T(key, "Title", "any") == key {
				t.Errorf("%s holds the message %s, which the catalogue has lost", name, key)
			}
		}
	}
	if keys == 0 {
		t.Error("the fixtures hold no message")
	}
}
