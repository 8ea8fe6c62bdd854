package handlers

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/game/simulation"
	"github.com/grilla/grilla/internal/locale"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/robotsview"
)

// finishedRuns returns the statistics that the creator of a room has stored, by room and key.
func (a *app) finishedRuns(path string) map[string]simulation.Statistics {
	a.t.Helper()
	record := a.roomAt(path)
	achieved, err := a.store.Achievements(a.t.Context(), room.Query{Visitor: record.Creator, Kinds: []string{play.SimulationKind}, Limit: 100})
	if err != nil {
		a.t.Fatal(err)
	}
	runs := map[string]simulation.Statistics{}
	for _, result := range achieved {
		var statistics simulation.Statistics
		if err := json.Unmarshal([]byte(result.Data), &statistics); err != nil {
			a.t.Fatal(err)
		}
		runs["/robots/"+result.Link+" "+result.Key] = statistics
	}
	return runs
}

func TestABareSimulationIsDrawnAndWaitsAtTickZero(t *testing.T) {
	c := startApp(t).curl()
	path := c.create("/robots")
	state := stateOf[simulationState](c, path)
	dirt := state.Board.Count(robots.Dirt)
	if state.Tick != 0 || state.Playing || state.Done || state.SpeedMS != 500 || state.Strategy != "greedy" || state.Board.Width() != 10 ||
		state.DirtLeft != dirt || len(state.Robots) > max(1, dirt/2) || state.LowerBound < 1 || state.LowerBound > state.Ticks {
		t.Errorf("the state is %+v", state)
	}
	c.get(path).want(http.StatusOK, fmt.Sprint("Seed ", state.Seed), fmt.Sprint("lower bound ", state.LowerBound))

	again := stateOf[simulationState](c, c.create("/robots", "seed", fmt.Sprint(state.Seed), "play", "1"))
	if again.Board != state.Board || !again.Playing && !again.Done {
		t.Errorf("the same seed, with play, gives %+v", again)
	}
}

func TestASimulationsStateHasItsDocumentedFields(t *testing.T) {
	c := startApp(t).curl()
	path := c.create("/robots", "board", "R.*", "seed", "18446744073709551615")
	c.play(path, "step", "step", "step")
	c.get(path+"/state.json").want(http.StatusOK, `"version":3`, `"tick":3,"ticks":3,"playing":false,"speed_ms":500,"done":true,`+
		`"seed":18446744073709551615,"board":["R.*"],"lower_bound":3,"strategy":"greedy","optimal":true,"dirt_left":0,`+
		`"robots":[{"x":2,"y":0,"travelled":2,"cleaned":1}]}`)
	c.get(path).want(http.StatusOK, "Clean in 3 ticks: proven optimal.")
	c.get(path+"/export/csv").want(http.StatusOK, "travelled,cleaned\ngreedy,18446744073709551615,3,3,1,2,1\n")
	c.get(path+"/export/txt").want(http.StatusOK, "R.*\n")
	c.get(path+"/export/map").want(http.StatusOK, "map\n...\n")
	c.get(path + "/export/png").want(http.StatusNotFound)
}

func TestTheRobotsFormNamesTheRangeAndKeepsWhatWasTyped(t *testing.T) {
	b := startApp(t).browser()
	for _, test := range []struct{ query, want string }{
		{"width=17", "from 3 to 16"},
		{"height=2", "from 3 to 16"},
		{"width=3&height=3&dirt=4", "from 1 to 3"},
		{"dirt=10&robots=6", "from 1 to 5"},
		{"robots=0", "from 1 to 24"},
		{"dirt=<b>", "Dirt: “<b>” is not a whole number"},
		{"seed=-1", "from 0 to 18446744073709551615"},
		{"strategy=lazy", "greedy, optimized, reactive"},
		{"sample=moon", "corridor"},
		{"board=R.x", "Row 1 holds “x”"},
		{"board=R%23*%0A", "(2, 0)"},
	} {
		fields, _ := url.ParseQuery(test.query)
		page := b.with("Content-Type", "application/x-www-form-urlencoded").
			send(http.MethodPost, "/robots", strings.NewReader(test.query)).want(http.StatusUnprocessableEntity)
		if got := page.find("#notice").Text(); !strings.Contains(got, test.want) {
			t.Errorf("%s: %q, want %q", test.query, got, test.want)
		}
		for name := range fields {
			field := page.find("input[inputmode][name=" + name + "], textarea[name=" + name + "]")
			if got := field.AttrOr("value", field.Text()); field.Length() > 0 && got != fields.Get(name) {
				t.Errorf("%s: %s holds %q", test.query, name, got)
			}
		}
	}
}

func TestAnUploadedBoardIsRunOrShownWithItsFault(t *testing.T) {
	b := startApp(t).browser()
	path := b.upload("/robots", "a.map", "type octile\r\nheight 2\r\nwidth 20\r\nmap\r\n"+strings.Repeat("..................@.\r\n", 2),
		"width", "10", "dirt", "7", "robots", "2").location()
	if board := stateOf[simulationState](b, path).Board; board.Width() != 20 || board.Count(robots.Dirt) != 7 || board.Count(robots.Wall) != 2 {
		t.Errorf("the board is\n%s", board)
	}
	page := b.upload("/robots", "a.txt", "R*#**").want(http.StatusUnprocessableEntity)
	if marked, text := page.find("#sent .floor-stranded").AttrOr("d", ""), page.find("textarea").Text(); marked != "M3 0h2v1h-2z" || text != "R*#**\n" {
		t.Errorf("%q is marked on %q", marked, text)
	}
}

func TestARoomChangesBoardAndStrategyAndSurvivesARestart(t *testing.T) {
	a := startApp(t)
	c := a.curl()
	path := c.create("/robots", "width", "5", "height", "4", "dirt", "6", "seed", "1")
	first := stateOf[simulationState](c, path)
	c.play(path, "speed 200", "step", "strategy race")
	race := stateOf[simulationState](c, path)
	if race.Board != first.Board || race.Tick != 0 || len(race.Race) != 4 || race.Race[0].Ticks != first.Ticks || race.Ticks != race.Race[2].Ticks {
		t.Errorf("the race is %+v", race)
	}
	c.play(path, "new 2", "seek 3")
	next := stateOf[simulationState](c, path)
	if next.Board == first.Board || next.DirtLeft > 6 || next.Seed != 2 || next.SpeedMS != 200 || next.Tick != 3 || len(next.Race) != 4 {
		t.Errorf("the new board is %+v", next)
	}
	c.post(path+"/moves", "move", "new moon").want(http.StatusUnprocessableEntity, "A seed is")
	c.post(next.WatchURL+"/moves", "move", "play").want(http.StatusForbidden)
	a.restart()
	if replayed := stateOf[simulationState](c, path); !reflect.DeepEqual(replayed, next) {
		t.Errorf("after a restart: %+v, want %+v", replayed, next)
	}
	if forked := stateOf[simulationState](c, c.create(next.WatchURL+"/fork")); forked.Board != next.Board || forked.Tick != 3 {
		t.Errorf("the fork is %+v", forked)
	}
}

func TestStatisticsAreStoredOnceWithNobodyWatching(t *testing.T) {
	a := startApp(t)
	b := a.browser()
	path := b.create("/robots", "board", "R.*", "seed", "7")
	b.get(path)
	if b.play(path, "step", "speed 150"); len(a.finishedRuns(path)) != 0 {
		t.Fatal("a paused run has statistics")
	}
	b.play(path, "play")
	if !eventually(func() bool { return len(a.finishedRuns(path)) == 1 }) {
		t.Fatal("the run never finished")
	}
	stored := slices.Collect(maps.Keys(a.finishedRuns(path)))[0]
	b.play(path, "again", "seek 3", "seek 0", "strategy reactive", "strategy greedy", "seek 3", "seek 0", "new")
	replay := b.create(path+"/replay", "run", strings.TrimPrefix(stored, path+" "))
	b.get(replay)
	b.play(replay, "seek 3")
	b.get(replay+"/export/txt").want(http.StatusOK, "R.*")
	b.post(path+"/replay", "run", "none").want(http.StatusUnprocessableEntity)

	want := map[string]simulation.Statistics{stored: {
		Strategy: "greedy", Seed: 7, Width: 3, Height: 1, Dirt: 1, Ticks: 3, LowerBound: 3, Optimal: true, Complete: true,
		Travelled: 2, Cleaned: 1, Robots: []simulation.Tally{{Travelled: 2, Cleaned: 1}},
	}}
	if got := a.finishedRuns(path); !reflect.DeepEqual(got, want) {
		t.Errorf("stored %+v, want %+v", got, want)
	}
}

func TestAForkInMidRunStoresItsOwnStatistics(t *testing.T) {
	a := startApp(t)
	b := a.browser()
	path := b.create("/robots", "board", "R"+strings.Repeat(".", 20)+"*")
	b.play(path, "speed 150", "play")
	fork := b.create(path + "/fork")
	b.get(fork)
	if !eventually(func() bool { return len(a.finishedRuns(fork)) == 1 }) {
		t.Error("the fork's run never finished")
	}
}

func TestAWatcherIsToldWhyAndGetsNoControls(t *testing.T) {
	b := startApp(t).browser()
	path := b.create("/robots", "board", "R.*.*")
	watch := stateOf[simulationState](b, path).WatchURL
	page := b.get(watch+"?robot=1").want(http.StatusOK, "Robot 1 is heading for dirt")
	if queue := page.find(".robot-queue li").Text(); queue != "A(2, 0)B(4, 0)" || page.find("button[name=move], input[name=arg]").Length() > 0 || strings.Contains(page.body, path) {
		t.Errorf("the queue is %q, or the watcher has controls or the play link", queue)
	}
	for _, robot := range []string{"0", "2", "x"} {
		b.htmx().get(watch+"/robots/"+robot).want(http.StatusOK, "Choose a robot")
	}
	if back := b.post(path+"/moves", "move", "step", "robot", "1").location(); back != path+"?robot=1" {
		t.Errorf("a plain form comes back to %s", back)
	}
}

// Keys that a view completes with a name are out of sight of the catalogue's own tests.
func TestEveryStrategyAndReasonIsWorded(t *testing.T) {
	var keys []string
	strategies, _ := simulation.Strategies(simulation.Everyone)
	for _, strategy := range strategies {
		keys = append(keys, "simulation.strategy_"+strategy.Name(), "simulation.about_"+strategy.Name())
	}
	for letter := range 256 {
		if name := robots.Reason(letter).String(); name != "" {
			keys = append(keys, "simulation.reason_"+name)
		}
	}
	if missing := slices.DeleteFunc(keys, func(key string) bool { return locale.English.T(key) != key }); len(missing) > 0 {
		t.Errorf("the catalogue lacks %v", missing)
	}
}

// drawTicks returns a function that plays one more tick of a new room's run, over and
// over, and returns the frame that every viewer of one language and role would get.
func drawTicks(t testing.TB, fields ...string) func() []byte {
	a := startApp(t)
	record := a.roomAt(a.curl().create("/robots", fields...))
	g, err := simulation.Open(record.Setup)
	if err != nil {
		t.Fatal(err)
	}
	now := record.Created
	return func() []byte {
		if g.Tick%(g.Runs[0].Ticks()-1) == 0 { // short of the end, whose frame holds the results
			_, _ = g.Apply(room.Event{Text: fmt.Sprint("clock 0 150 ", now.UnixMilli())})
			_, _, now = g.Advance(now)
		}
		var touched []room.Part
		_, touched, now = g.Advance(now)
		html, _ := renderHTML(t.Context(), views.Visitor{Lang: locale.English}, views.Frame(room.Frame{}, robotsview.SimulationFragments(g, touched, false)))
		return html
	}
}

func TestATickOfAnOrdinaryBoardSendsLittle(t *testing.T) {
	next := drawTicks(t, "dirt", "30", "robots", "5", "seed", "1")
	for range 30 {
		if frame := string(next()); len(frame) > 3000 || !strings.Contains(frame, `id="robots-0"`) {
			t.Fatalf("a tick sends %d bytes: %s", len(frame), frame)
		}
	}
}

func BenchmarkDrawingATick(b *testing.B) {
	for name, board := range map[string][]string{
		"plain": {"dirt", "30", "robots", "5"}, "race": {"dirt", "30", "robots", "5", "strategy", "race"}, "crowd": {"sample", "crowd"},
		"map": {"board", warehouseMap(), "dirt", "200", "robots", "40", "strategy", "explorer"},
	} {
		b.Run(name, func(b *testing.B) {
			next, sent := drawTicks(b, append(board, "seed", "1")...), 0
			for b.Loop() {
				sent += len(next())
			}
			b.ReportMetric(float64(sent/b.N), "bytes/tick")
		})
	}
}
