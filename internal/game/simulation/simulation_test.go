package simulation

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/room"
)

// table is a game with its log and its clock, as a room keeps them.
type table struct {
	*Game
	t       testing.TB
	setup   string
	log     []room.Event
	now     time.Time
	results []room.Achievement // of the last move
}

func planned(t testing.TB, recipe robots.Recipe, seed uint64, names string) Setup {
	t.Helper()
	order := Order{Recipe: recipe, Seed: seed, Strategies: must(Strategies(names))}
	return must(order.Plan(t.Context(), must(recipe.Draw(seed))))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func layout(rows ...string) robots.Recipe {
	return robots.Recipe{Layout: must(robots.ParseBoard(rows...))}
}

func sit(t testing.TB, setup Setup) *table {
	text := string(must(json.Marshal(setup)))
	return &table{Game: must(Open(text)), t: t, setup: text, now: time.UnixMilli(1_700_000_000_000)}
}

func (r *table) commit(outcome room.Outcome, err error) (touched []room.Part) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
	if r.results = outcome.Achievements; outcome.Event != "" {
		r.log = append(r.log, room.Event{Version: int64(len(r.log) + 1), At: r.now, Text: outcome.Event})
		touched = must(r.Apply(r.log[len(r.log)-1]))
	}
	return append(touched, r.wait(0)...)
}

func (r *table) play(move string) []room.Part {
	r.t.Helper()
	return r.commit(r.Resolve(move, r.now))
}

func (r *table) wait(ms int) []room.Part {
	r.now = r.now.Add(time.Duration(ms) * time.Millisecond)
	_, touched, _ := r.Advance(r.now)
	return touched
}

func TestTheControls(t *testing.T) {
	r := sit(t, planned(t, layout("R........*"), 1, ""))
	for _, step := range []struct {
		move    string
		wait    int
		tick    int
		playing bool
	}{
		{"back", 900, 0, false},
		{"step", 900, 1, false},
		{" PLAY ", 1100, 3, true},
		{"speed 150", 300, 5, true},
		{"back", 900, 4, false},
		{"seek 8", 0, 8, false},
		{"play", 9000, 10, false},
		{"step", 0, 10, false},
		{"again", 450, 3, true},
		{"seek 1", 150, 2, true},
		{"pause", 900, 2, false},
	} {
		r.play(step.move)
		if r.wait(step.wait); r.Tick != step.tick || r.Playing != step.playing {
			t.Fatalf("after %q: tick %d, playing %v; want %d, %v", step.move, r.Tick, r.Playing, step.tick, step.playing)
		}
	}
	events := len(r.log)
	if r.play("pause"); len(r.log) != events {
		t.Error("a move that changes nothing was recorded")
	}
}

func TestRefusals(t *testing.T) {
	r := sit(t, planned(t, layout("R..*"), 1, ""))
	for move, want := range map[string]string{
		"": "simulation.unknown_move", "play now": "simulation.unknown_move", "pl ay": "simulation.unknown_move",
		"seek": "simulation.needs_number_seek", "seek 1 2": "simulation.needs_number_seek", "speed fast": "simulation.needs_number_speed",
		"seek 5": "robots.tick_range", "seek -1": "robots.tick_range", "speed 149": "robots.speed_range", "speed 1201": "robots.speed_range",
	} {
		outcome, err := r.Resolve(move, r.now)
		if reason, _ := domain.Reason(err); reason.Key != want || outcome.Event != "" {
			t.Errorf("%q: %q, %v; want %s", move, outcome.Event, err, want)
		}
	}
	for _, event := range []string{"", "clock 1 500", "clock 1 0 0", "clock x 500 0", "runs 0 500 0 {}", `runs 0 500 0 {"runs":[null]}`} {
		if _, err := r.Apply(room.Event{Text: event}); err == nil {
			t.Errorf("the event %q was applied", event)
		}
	}
}

func TestAClockSetBackDoesNotRewind(t *testing.T) {
	r := sit(t, planned(t, layout("R........*"), 1, ""))
	r.play("play")
	r.wait(1000)
	if r.wait(-5); r.Tick != 2 {
		t.Errorf("tick %d, want 2", r.Tick)
	}
}

func TestResultsSayWhenEachRunFinishes(t *testing.T) {
	r := sit(t, planned(t, layout("R........*"), 1, "greedy reactive"))
	wantFinish := func(want ...int) { // in ms from now, or -1 for never
		t.Helper()
		var got []int
		for _, result := range r.results {
			if result.At.IsZero() {
				got = append(got, -1)
			} else {
				got = append(got, int(result.At.Sub(r.now).Milliseconds()))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("they finish in %v ms, want %v", got, want)
		}
	}
	slow := r.Runs[1].Ticks()
	r.play("play")
	wantFinish(5000, 500*slow)
	r.wait(5000)
	r.play("pause")
	wantFinish(0, -1)
	r.play("again")
	r.wait(1000)
	r.commit(r.Change(planned(t, layout("R*"), 1, ""), r.now))
	wantFinish(-1, -1, 1000)

	for key, ticks := range map[string]int{r.results[0].Key: 10, r.results[1].Key: slow, r.results[2].Key: 2} {
		if replay := must(Recall(r.setup, r.log, key)); replay.Race() || replay.Ticks() != ticks || !replay.Replay {
			t.Errorf("%s recalls %d runs of %d ticks, want one of %d", key, len(replay.Runs), replay.Ticks(), ticks)
		}
	}
	if _, err := Recall(r.setup, nil, r.results[2].Key); err == nil {
		t.Error("a run that the room never had was recalled")
	}
}

func TestANewBoardKeepsWhatWasGiven(t *testing.T) {
	drawn := planned(t, layout("R.#..*", "..#*..", "*....R"), 1, "reactive, greedy GREEDY")
	order := must(drawn.Reorder(2))
	board := must(order.Recipe.Draw(order.Seed))
	if board == drawn.Board() || board.Count(robots.Dirt) != 3 || board.Count(robots.Robot) != 2 ||
		!slices.Equal(board.Places(robots.Wall), drawn.Board().Places(robots.Wall)) {
		t.Errorf("the new board is\n%s", board)
	}
	if len(order.Strategies) != 2 || order.Strategies[0].Name() != "reactive" {
		t.Errorf("the strategies are %v", order.Strategies)
	}
	if plain := must(planned(t, robots.Recipe{Robots: new(2)}, 1, "").Reorder(2)).Recipe; plain.Dirt != nil || *plain.Robots != 2 {
		t.Errorf("the recipe became %+v", plain)
	}
}

// parts returns all that a page shows, part by part.
func parts(g *Game) map[room.Part]string {
	shown := map[room.Part]string{
		{Name: TickPart}:     fmt.Sprint(g.Tick),
		{Name: ControlsPart}: fmt.Sprint(g.Playing, g.Playback.SpeedMS),
		{Name: EndPart}:      fmt.Sprint(g.Done(), g.Cleaned()),
	}
	for _, standing := range g.Standings() {
		shown[room.Part{Name: EndPart}] += fmt.Sprint(standing.Lane, standing.Place, standing.Margin)
	}
	for i, lane := range g.Lanes {
		shown[room.Part{Name: DirtPart, X: i}] = fmt.Sprint(lane.DirtLeft(g.Tick), g.Tick >= lane.Ticks())
		shown[room.Part{Name: OverPart, X: i}] = fmt.Sprint(g.Tick >= lane.Ticks())
		for patch := range lane.Patches() {
			shown[room.Part{Name: PatchPart, X: i, Y: patch}] = fmt.Sprint(lane.Patch(patch, g.Tick))
		}
		for robot := range lane.Robots() {
			shown[room.Part{Name: RobotsPart, X: i}] += fmt.Sprint(lane.Robot(robot, g.Tick))
		}
		for stretch := range lane.Stretches() {
			if part := (room.Part{Name: TrailPart, X: i, Y: stretch}); IsMap(g.Board()) {
				shown[part] = fmt.Sprint(lane.Leg(stretch, g.Tick))
			} else {
				shown[part] = fmt.Sprint(lane.Stretch(stretch, g.Tick))
			}
		}
	}
	return shown
}

func TestWhatChangesIsTouchedAndTheLogGivesTheSameGame(t *testing.T) {
	followAtRandom(t, robots.Recipe{}, 600)
	followAtRandom(t, robots.Recipe{Layout: layout(slices.Repeat([]string{strings.Repeat(".", 70)}, 18)...).Layout, Dirt: new(20), Robots: new(30)}, 60)
}

func followAtRandom(t *testing.T, recipe robots.Recipe, moves int) {
	random := rand.New(rand.NewPCG(1, 2))
	r := sit(t, planned(t, recipe, 1, "greedy reactive explorer"))
	for range moves {
		before := parts(r.Game)
		moves := []string{"play", "pause", "step", "back", "again", fmt.Sprint("seek ", random.IntN(r.Ticks()+1)), fmt.Sprint("speed ", 150+random.IntN(1000))}
		touched := append(r.play(moves[random.IntN(len(moves))]), r.wait(random.IntN(3000))...)
		if random.IntN(40) == 0 {
			touched = r.commit(r.Change(planned(t, recipe, random.Uint64(), "greedy reactive explorer"), r.now))
		}
		for part, shown := range parts(r.Game) {
			if shown != before[part] && !slices.Contains(touched, part) && !slices.Contains(touched, room.Whole) {
				t.Fatalf("%v changed at version %d, and was not touched", part, len(r.log))
			}
		}
	}
	replayed := must(Open(r.setup))
	for _, event := range r.log {
		must(replayed.Apply(event))
	}
	if replayed.Advance(r.now); !reflect.DeepEqual(parts(replayed), parts(r.Game)) {
		t.Error("the log gives another game")
	}
}

func TestATickTouchesOneStretchAndTheStretchesAreTheTrail(t *testing.T) {
	lane := newLane(planned(t, robots.Recipe{Dirt: new(40), Robots: new(footprintsOnACell)}, 3, "reactive").Runs[0])
	for tick := range lane.Ticks() {
		if touched := slices.DeleteFunc(lane.touched(0, tick, tick+1), func(p room.Part) bool { return p.Name != TrailPart }); len(touched) > 1 {
			t.Fatalf("tick %d touches %v", tick, touched)
		}
		got, want := map[[3]int]bool{}, map[[3]int]bool{}
		for stretch := range lane.Stretches() {
			for _, left := range lane.Stretch(stretch, tick) {
				got[[3]int{left.Robot, left.Place.X, left.Place.Y}] = true
			}
		}
		for robot := range lane.Robots() {
			for _, p := range lane.Path(robot)[:tick+1] {
				want[[3]int{robot, p.X, p.Y}] = true
			}
		}
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("at tick %d the trail has %d footprints, want %d", tick, len(got), len(want))
		}
	}
}

func BenchmarkReplayOf100000Events(b *testing.B) {
	r := sit(b, planned(b, robots.Recipe{}, 1, ""))
	for b.Loop() {
		g := must(Open(r.setup))
		for version := range int64(100_000) {
			must(g.Apply(room.Event{Version: version + 1, Text: "clock 3 150 1700000000000"}))
		}
	}
}
