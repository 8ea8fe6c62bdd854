//go:build unix

package cli

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"
)

// withAgent completes a call with an agent of one robot that always goes right.
func withAgent(call string) []string {
	return append(strings.Fields("robots "+call), "--", "sh", "-c", "while read line; do echo right; done")
}

func TestAnAgentsRunIsAPlanThatChecks(t *testing.T) {
	run := grilla(t, "R*#\n", withAgent("run --board - --seed 5 --sense 0 --name mine --json")...)
	want := `{"seed":5,"strategy":"mine","sense":0,"board":["R*#"],"ticks":2,"lower_bound":2,"dirt_left":0,"robots":[` +
		`{"assigned":[],"path":[[0,0],[1,0],[1,0]],"travelled":1,"cleaned":1,"bumps":0}]}` + "\n"
	if run != (outcome{out: want}) {
		t.Errorf("got %+v", run)
	}
	if checked := grilla(t, strings.Replace(want, `"ticks":2,"lower_bound":2`, `"ticks":1,"lower_bound":9`, 1), "robots", "check", "--json", "-"); checked != run {
		t.Errorf("it checks as %+v", checked)
	}
}

func TestAnAgentThatIsStuckReportsItsBumps(t *testing.T) {
	got := grilla(t, "*R\n", withAgent("run --board -")...)
	if got.status != 0 || !strings.Contains(got.out, "0        0   5000\n") || !strings.Contains(got.out, "limit of 5000 ticks, with 0 of 1") {
		t.Errorf("got %+v", got)
	}
}

func TestCheckTellsABrokenRuleFromDirtLeft(t *testing.T) {
	const plan = `{"board": ["R.*"], "robots": [{"path": [[0, 0], [%d, 0]]}]}`
	if got := grilla(t, fmt.Sprintf(plan, 1), "robots", "check", "-"); got.status != 0 || !strings.Contains(got.out, "ends after 1 tick, with 0 of 1 cleaned. No full run can take fewer than 3") {
		t.Errorf("got %+v", got)
	}
	got := grillaIn(t, "es_AR", fmt.Sprintf(plan, 2), "robots", "check", "-")
	if got.status != 1 || got.out != "" || !strings.HasPrefix(got.err, "Tick 1, robot 1: salta de (0, 0) a (2, 0)") {
		t.Errorf("got %+v", got)
	}
}

func TestASweepSetsAnAgentBesideTheStrategies(t *testing.T) {
	got := grilla(t, "R..*", withAgent("sweep --board - --strategy greedy,agent,explorer --name mine --sense 3 --seed 1 --seeds 1 --csv")...)
	if !strings.HasSuffix(got.out, "\ngreedy,4,1,1,1,1,4,3,4,0\nmine,4,1,1,1,1,4,3,4,0\nexplorer,4,1,1,1,1,4,3,4,0\n") {
		t.Errorf("got %+v", got)
	}
}

func TestACrashStillPrintsItsRunAndSendsIt(t *testing.T) {
	s := serveWith(t)
	room := s.robotsRoom("/robots", "R..*")
	got := grilla(t, "", "robots", "run", "--json", "--room", room, "--", "sh", "-c", "read line; echo 'right # east'; exit 3")
	if got.status != 1 || !strings.Contains(got.out, `"error":"The agent failed at tick 1`) || !strings.Contains(got.out, `"notes":{"0":"east"}`) ||
		!strings.Contains(got.err, "exit status 3") || fmt.Sprint(s.race(room).Race) != "[{greedy 4} {agent 1}]" {
		t.Errorf("got %+v and %+v", got, s.race(room))
	}
}

func TestALeftoverPrintIsNeitherPrintedNorSent(t *testing.T) {
	s := serveWith(t)
	room := s.robotsRoom("/robots", "R..*")
	got := grilla(t, "", "robots", "run", "--room", room, "--", "sh", "-c", "while read line; do echo right; echo right; done")
	if got.status != 1 || got.out != "" || !strings.Contains(got.err, "Answers expected: 4; lines read: 8") || len(s.race(room).Race) != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestACrashCostsASweepOneRun(t *testing.T) {
	const script = `while read line; do case $line in *'**'*) exit 1;; esac; echo right; done`
	got := grilla(t, "R..", "robots", "sweep", "--board", "-", "--dirt", "1-2", "--strategy", "agent,greedy", "--seed", "1", "--seeds", "1", "--csv", "--", "sh", "-c", script)
	if got.status != 1 || strings.Count(got.out, "\ngreedy,") != 2 || strings.Count(got.out, "\nagent,3,1,1,") != 1 || strings.Count(got.out, "\n") != 4 ||
		!strings.Contains(got.err, "--seed 1 --dirt 2") || !strings.Contains(got.err, "1 of its 2 runs") {
		t.Errorf("got %+v", got)
	}
}

func TestCheckHintsAtRowsAndColumns(t *testing.T) {
	got := grilla(t, `{"board": ["R*"], "robots": [{"path": [[0, 0], [0, 1], [0, 1]]}]}`, "robots", "check", "-")
	if got.status != 1 || !strings.HasPrefix(got.err, "Tick 1, robot 1") || !strings.Contains(got.err, "[row, column]") {
		t.Errorf("got %+v", got)
	}
}

func TestAgentsAreRefusedWithTheWayOut(t *testing.T) {
	for call, want := range map[string]outcome{
		"run python3 agent.py":               {2, "", "goes after --"},
		"run --":                             {2, "", "needs its command"},
		"run --tick-timeout 0 -- true":       {2, "", "above 0"},
		"sweep --strategy agent":             {1, "", "needs its command"},
		"run --strategy greedy -- true":      {1, "", "does not list “agent”"},
		"run --name Greedy -- true":          {1, "", "another --name"},
		"run --sense=-1 -- true":             {1, "", "-1"},
		"run --seed 4 -- false":              {1, "", "tick 0 (seed 4). It closed its output without answering (exit status 1)"},
		"run --room robots/abc":              {1, "", "not a room’s link"},
		"run --room robots/abc --dirt 3":     {1, "", "its own board"},
		"run --strategy optimized --sense 1": {0, "", "has no effect on optimized"},
	} {
		if got := grilla(t, "", strings.Fields("robots "+call)...); got.status != want.status || !strings.Contains(got.err, want.err) {
			t.Errorf("%s: got %+v", call, got)
		}
	}
}

// robotsRoom makes a room for a board, and returns its address.
func (s *served) robotsRoom(route, board string) string {
	s.t.Helper()
	created, err := s.client.PostForm(s.url+route, url.Values{"board": {board}})
	if err != nil {
		s.t.Fatal(err)
	}
	defer created.Body.Close()
	return s.url + created.Header.Get("Location")
}

type raceState struct {
	WatchURL string `json:"watch_url"`
	Race     []struct {
		Strategy string
		Ticks    int
	}
}

func (s *served) race(room string) (state raceState) {
	s.t.Helper()
	answer, err := s.client.Get(room + "/state.json")
	if err != nil {
		s.t.Fatal(err)
	}
	defer answer.Body.Close()
	if err := json.NewDecoder(answer.Body).Decode(&state); err != nil {
		s.t.Fatal(err)
	}
	return state
}

func TestARunTakesItsBoardFromARoomAndGoesToIt(t *testing.T) {
	s := serveWith(t)
	room := s.robotsRoom("/robots", "R..*")
	got := grilla(t, "", withAgent("run --room "+room+"/?robot=1")...)
	if got.status != 0 || !strings.Contains(got.out, "R..*") || got.err != "Watch it at "+room+"\n" || fmt.Sprint(s.race(room).Race) != "[{greedy 4} {agent 4}]" {
		t.Errorf("got %+v and %+v", got, s.race(room))
	}
	for link, want := range map[string]string{
		s.url + s.race(room).WatchURL:         "es solo para mirar",
		s.robotsRoom("/robots/boards", "R.*"): "no es una sala de robots",
		s.url + "/robots/gone":                "La sala respondió 404: No hay ninguna sala",
	} {
		if got := grillaIn(t, "es", "", withAgent("run --room "+link)...); got.status != 1 || got.out != "" || !strings.Contains(got.err, want) {
			t.Errorf("%s: got %+v", link, got)
		}
	}
}

func TestATasksSenseOutranksTheFlag(t *testing.T) {
	senders := map[string]bool{}
	task := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			senders[r.FormValue("sender")] = true
		}
		_, _ = fmt.Fprint(w, `{"board": ["R..*"], "speed_ms": 500, "sense": 0}`)
	}))
	defer task.Close()
	for _, args := range [][]string{withAgent("run --json --sense 9 --room " + task.URL + "/t"), strings.Fields("robots run --json --strategy explorer --room " + task.URL + "/t")} {
		if got := grilla(t, "", args...); got.status != 0 || !strings.Contains(got.out, `"sense":0`) || !strings.Contains(got.err, "sets --sense 0") {
			t.Errorf("%q: got %+v", args, got)
		}
	}
	if len(senders) != 1 || senders[""] {
		t.Errorf("the senders are %v, want one that is kept", senders)
	}
}

func TestAStudentsLinkRunsEveryRobotsTask(t *testing.T) {
	s := serveWith(t)
	tasks := []string{s.robotsRoom("/robots", "R*\nR."), s.robotsRoom("/robots", "R.*")}
	server, _ := url.Parse(s.url)
	routes := http.NewServeMux()
	routes.Handle("/", httputil.NewSingleHostReverseProxy(server))
	routes.HandleFunc("/student/state.json", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `{"tasks": [{"url": "/nonogram/x"}, {"url": %q}, {"url": %q}]}`, tasks[0], strings.TrimPrefix(tasks[1], s.url))
	})
	class := httptest.NewServer(routes)
	defer class.Close()

	got := grilla(t, "", withAgent("run --room "+class.URL+"/student")...)
	if got.status != 1 || !strings.Contains(got.err, "Words: 1; robots: 2") || len(s.race(tasks[0]).Race) != 2 || len(s.race(tasks[1]).Race) != 2 {
		t.Errorf("got %+v", got)
	}
}
