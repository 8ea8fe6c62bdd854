package cli

import (
	"context"
	"strings"
	"testing"
)

func TestRobotsRunPrintsJSON(t *testing.T) {
	got := grilla(t, "R.*\n.#R\n", "robots", "run", "--board", "-", "--seed", "5", "--json")
	want := `{"seed":5,"strategy":"greedy","board":["R.*",".#R"],"ticks":2,"lower_bound":2,"dirt_left":0,"robots":[` +
		`{"assigned":[[2,0]],"path":[[0,0],[0,0],[0,0]],"travelled":0,"cleaned":0},` +
		`{"assigned":[],"path":[[2,1],[2,0],[2,0]],"travelled":1,"cleaned":1}]}` + "\n"
	if got != (outcome{out: want}) {
		t.Errorf("got %+v", got)
	}
}

func TestRobotsRunPrintsAReport(t *testing.T) {
	got := grillaIn(t, "es_AR.UTF-8", "*..R.*....*", "robots", "run", "--board", "-", "--seed", "5", "--strategy", "optimized")
	want := `11×1, basura 3, robots 1, estrategia optimized, semilla 5

*..R.*....*

Robot  Inicio  Recorridas  Recolectadas
    1     3,0          13             3
Total                  13             3

Limpio en 16 ticks: óptimo demostrado.
`
	if got != (outcome{out: want}) {
		t.Errorf("got %+v", got)
	}
}

func TestRobotsRunShowsASeedThatRepeatsIt(t *testing.T) {
	first := grilla(t, "", "robots", "run", "--strategy", "reactive")
	heading, _, _ := strings.Cut(first.out, "\n")
	_, seed, _ := strings.Cut(heading, "seed ")
	if again := grilla(t, "", "robots", "run", "--strategy", "reactive", "--seed", seed); first.status != 0 || again != first {
		t.Errorf("got %+v and then %+v", first, again)
	}
}

func TestRobotsRefusals(t *testing.T) {
	for call, want := range map[string]string{
		"run --dirt 0":                    "from 1 to 49",
		"run --width 17":                  "from 3 to 16",
		"run --strategy best":             "greedy, optimized, reactive",
		"run --board -":                   "No robot can reach the dirt at (2, 0)",
		"run --board - --width 5":         "leave out --width",
		"sweep --robots 1-x":              "“1-x” is not a count",
		"sweep --robots 1-6 --dirt 10":    "dirt (10), the number of robots goes from 1 to 5",
		"sweep --seeds 0":                 "at least 1 seed",
		"sweep --strategy greedy,fastest": "“fastest”",
	} {
		got := grilla(t, "R#*", strings.Fields("robots "+call)...)
		if got.status != 1 || got.out != "" || !strings.Contains(got.err, want) {
			t.Errorf("%s: got %+v", call, got)
		}
	}
}

func TestRobotsSweepPrintsASummary(t *testing.T) {
	got := grilla(t, "*..R.*....*", strings.Fields("robots sweep --board - --strategy greedy,optimized --seed 8 --seeds 3")...)
	want := `Runs: 6; seeds 8 to 10. Figures are mean ± standard deviation.

 Strategy  Runs       Ticks       Steps  Lower bound  Optimal
   greedy     3  20.0 ± 0.0  17.0 ± 0.0   16.0 ± 0.0        0
optimized     3  16.0 ± 0.0  13.0 ± 0.0   16.0 ± 0.0        3
`
	if got != (outcome{out: want}) {
		t.Errorf("got %+v", got)
	}
}

func TestRobotsSweepPrintsTheSameRowsWithAnyJobs(t *testing.T) {
	call := "robots sweep --dirt 8 --robots 1-3 --seed 1 --seeds 4 --csv --jobs "
	alone, together := grilla(t, "", strings.Fields(call+"1")...), grilla(t, "", strings.Fields(call+"5")...)
	rows := strings.Fields(alone.out)
	if alone != together || len(rows) != 13 || !strings.HasPrefix(rows[12], "greedy,10,10,8,3,4,") {
		t.Errorf("got %+v and %+v", alone, together)
	}
}

func TestRobotsSweepStopsWhenInterrupted(t *testing.T) {
	t.Setenv("LC_ALL", "C")
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	var out, notices strings.Builder
	status := Run(ctx, strings.Fields("grilla robots sweep --seeds 1000 --csv"), nil, &out, &notices)
	if status != statusInterrupted || !strings.HasPrefix(out.String(), "strategy,") || notices.String() != "Stopped after 0 of 1000 runs.\n" {
		t.Errorf("got status %d, %q and %q", status, out.String(), notices.String())
	}
}
