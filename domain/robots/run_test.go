package robots

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain"
)

func TestTheRulesOfATick(t *testing.T) {
	step := func(x, y int) Action { return Action{at(x, y), Heading} }
	for want, ticks := range map[string][][]Action{
		"":                  {{step(1, 0), step(2, 0)}, {step(1, 1), {at(2, 0), Cleaning}}},
		"share":             {{step(1, 0), step(1, 0)}},
		"swap":              {{step(1, 0), step(0, 0)}},
		"robot 0 cannot st": {{step(0, 1), step(1, 0)}},
		"robot 1 cannot st": {{step(0, 0), step(2, 1)}},
		"to {-1 0}":         {{step(-1, 0), step(1, 0)}},
		"walks off":         {{step(0, 0), step(2, 0)}, {step(0, 0), step(2, 1)}},
		"the reason 'c'":    {{{at(0, 0), Cleaning}, step(1, 0)}},
		"the reason 'h'":    {{step(0, 0), step(2, 0)}, {step(0, 0), step(2, 0)}},
		"1 actions":         {{step(0, 0)}},
		"nothing is left":   {{step(0, 0), step(2, 0)}, {step(0, 0), {at(2, 0), Cleaning}}, {step(0, 0), step(2, 0)}},
	} {
		s := must(Simulate(parse("RR*", "#..")))
		var err error
		for _, actions := range ticks {
			err = s.Tick(actions)
		}
		played := len(ticks) - min(len(want), 1)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) || s.Ticks() != played {
			t.Errorf("%q: got %v after %d ticks", want, err, s.Ticks())
		}
	}
}

// Rooms hold runs in this form for ever. Robot 1 takes over the last dirt, and crosses robot 0's trail.
const stored = `{"board":["R*.*","#R.."],"strategy":"greedy","seed":7,"lower_bound":4,` +
	`"moves":["E.W...","..NEE."],"reasons":["hcpiii","iitthc"],` +
	`"claims":[{"tick":0,"robot":0,"dirt":[1,3]},{"tick":2,"robot":1,"dirt":[3]}]}`

func storedExample(t *testing.T) *Run {
	t.Helper()
	var run Run
	if err := json.Unmarshal([]byte(stored), &run); err != nil {
		t.Fatal(err)
	}
	return &run
}

func TestTheStoredFormNeverChanges(t *testing.T) {
	run := storedExample(t)
	if got := string(must(json.Marshal(run))); got != stored {
		t.Errorf("got %s", got)
	}
	if run.Ticks() != 6 || run.Strategy() != "greedy" || run.Seed() != 7 || run.LowerBound() != 4 || !run.Complete() || run.Optimal() {
		t.Errorf("got %+v", run)
	}
}

func TestAnyTickCanBeRead(t *testing.T) {
	run := storedExample(t)
	for tick, want := range map[int]struct {
		robots   [2]Status
		dirtLeft int
		queues   [2][]domain.Point
		visits   []Visit
	}{
		-5: {[2]Status{{at(0, 0), 0, 0, Heading}, {at(1, 1), 0, 0, Idle}}, 2, [2][]domain.Point{{at(1, 0), at(3, 0)}}, nil},
		1:  {[2]Status{{at(1, 0), 1, 0, Cleaning}, {at(1, 1), 0, 0, Idle}}, 2, [2][]domain.Point{{at(1, 0), at(3, 0)}}, []Visit{{0, 1}}},
		2:  {[2]Status{{at(1, 0), 1, 1, PushedAside}, {at(1, 1), 0, 0, TookOver}}, 1, [2][]domain.Point{1: {at(3, 0)}}, []Visit{{0, 1}}},
		99: {[2]Status{{at(0, 0), 2, 1, Idle}, {at(3, 0), 3, 1, Idle}}, 0, [2][]domain.Point{}, []Visit{{0, 1}, {1, 3}}},
	} {
		for robot := range 2 {
			if got, queue := run.Robot(robot, tick), run.Queue(robot, tick); got != want.robots[robot] || !slices.Equal(queue, want.queues[robot]) {
				t.Errorf("tick %d: robot %d is %+v with queue %v", tick, robot, got, queue)
			}
		}
		left, dirty, visits := run.DirtLeft(tick), run.Dirty(at(1, 0), tick), run.Visits(at(1, 0), tick)
		if left != want.dirtLeft || dirty != (left == 2) || !slices.Equal(visits, want.visits) {
			t.Errorf("tick %d: %d dirt is left, 1,0 is dirty: %t, and has visits %v", tick, left, dirty, visits)
		}
	}
	if first, second := run.Assigned(0), run.Assigned(1); len(first) != 2 || len(second) != 0 {
		t.Errorf("the first queues are %v and %v", first, second)
	}
}

func TestADamagedRunIsRefused(t *testing.T) {
	for from, to := range map[string]string{
		"E.W...": "E.W..", "..NEE.": ".NNEE.", "E.W": "E.?", "hcpiii": "hc?iii", "[1,3]": "[1,2]", "[3]": "[-3]", "#R..": "#...",
	} {
		if err := json.Unmarshal([]byte(strings.Replace(stored, from, to, 1)), new(Run)); err == nil {
			t.Errorf("%s in place of %s is accepted", to, from)
		}
	}
}

func FuzzStoredRun(f *testing.F) {
	f.Add([]byte(stored))
	f.Fuzz(func(t *testing.T, data []byte) {
		var run Run
		if run.UnmarshalJSON(data) != nil {
			return
		}
		cleaned := 0
		for robot := range run.Robots() {
			cleaned += run.Robot(robot, run.Ticks()).Cleaned
			for _, p := range slices.Concat(run.Assigned(robot), run.Queue(robot, run.Ticks()/2)) {
				if run.Board().At(p) != Dirt {
					t.Fatalf("%v is queued", p)
				}
			}
		}
		if cleaned+run.DirtLeft(run.Ticks()) != run.Board().Count(Dirt) {
			t.Fatalf("%d dirt is cleaned and %d left", cleaned, run.DirtLeft(run.Ticks()))
		}
	})
}
