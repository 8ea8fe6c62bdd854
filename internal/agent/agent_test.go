//go:build unix

package agent

import (
	"bufio"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
)

func shell(script string) Agent {
	return Agent{Command: []string{"sh", "-c", script}, Timeout: time.Minute}
}

func clean(ctx context.Context, a Agent) (*robots.Simulation, error) {
	board, _ := robots.ParseBoard(".R*.", "R#..")
	return a.Clean(ctx, board, 5)
}

func TestAnAgentIsSentWhatItSensesAndThenTheEndOfItsInput(t *testing.T) {
	var said strings.Builder
	a := shell(`while read line; do echo "$line" >&2; printf 'Right  WAIT\r\n'; done; echo bye >&2`)
	a.Stderr, a.Sense = &said, new(1)
	simulation, err := clean(t.Context(), a)
	want := `{"tick":0,"board":["..*?",".#.?"],"robots":[[1,0],[0,1]]}` + "\n" +
		`{"tick":1,"board":["..*.",".#.."],"robots":[[2,0],[0,1]]}` + "\nbye\n"
	if err != nil || simulation.DirtLeft() != 0 || said.String() != want {
		t.Errorf("got %v, and it was sent\n%s", err, said.String())
	}
}

func TestAnAgentThatNeverCleansStopsAtTheLimit(t *testing.T) {
	simulation, err := clean(t.Context(), shell(`while read line; do echo up wait; done`))
	if err != nil || simulation.Ticks() != 5000 || len(simulation.Run("", 0, 0).Bumps(0)) != 5000 {
		t.Fatalf("got %v", err)
	}
}

func TestAFailureNamesItsTickAndItsCause(t *testing.T) {
	for script, want := range map[string]string{
		`echo wait wait; echo north up; cat`:  `Tick="1": agent.wrong_word Answer="north up" Word="north"`,
		`echo up; cat`:                        `Tick="0": agent.wrong_count Answer="up" Got="1" Want="2"`,
		`echo wait wait; exit 3`:              `Tick="1": agent.exited: agent.exit_status Status="3"`,
		`printf 'wait \342\200\213up\n'; cat`: `Word="\\u200bup"`,
		`cat /dev/zero`:                       `agent.long_answer`,
	} {
		if _, err := clean(t.Context(), shell(script)); !errors.Is(err, ErrFailed) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %.200v, want %s", script, err, want)
		}
	}
	_, err := clean(t.Context(), Agent{Command: []string{"python3 agent.py"}})
	if reason, _ := domain.Reason(err); reason.Key != "agent.cannot_start" {
		t.Errorf("got %v", err)
	}
}

func TestACrashComesWithTheRunSoFar(t *testing.T) {
	simulation, err := clean(t.Context(), shell(`read line; echo left wait; read line; echo wait wait; exit 1`))
	if !errors.Is(err, ErrFailed) || simulation.Ticks() != 2 || simulation.Place(0) != (domain.Point{}) {
		t.Errorf("got %v", err)
	}
}

func TestMoreAnswersThanQuestionsVoidTheRun(t *testing.T) {
	for script, want := range map[string]string{
		`while read line; do echo right wait; echo right wait; done`: `Answer="right wait" Asked="2" Got="4"`,
		`while read line; do echo right wait; done; printf bye`:      `Answer="bye" Asked="2" Got="3"`,
		`yes right wait`: `Asked="2"`,
		`while read line; do echo right; echo right wait; done`: `agent.wrong_count`,
	} {
		if simulation, err := clean(t.Context(), shell(script)); simulation != nil || !errors.Is(err, ErrExtraAnswers) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", script, err, want)
		}
	}
}

func TestAByteOrderMarkAndALastBlankLineAreNoAnswers(t *testing.T) {
	if _, err := clean(t.Context(), shell(`printf '\357\273\277'; while read line; do echo right wait; done; echo`)); err != nil {
		t.Error(err)
	}
}

func TestNotesGoToTheRobotsInTurn(t *testing.T) {
	simulation, err := clean(t.Context(), shell(`echo 'wait wait#to 2,0 # wall is #'; echo 'right wait # # resting'; echo wait wait; cat >/dev/null`))
	if err != nil {
		t.Fatal(err)
	}
	run := simulation.Run("", 0, 0)
	for tick, want := range []string{"to 2,0|wall is #", "|resting", "|"} {
		if got := run.Note(0, tick) + "|" + run.Note(1, tick); got != want {
			t.Errorf("at tick %d: %q, want %q", tick, got, want)
		}
	}
}

func TestStartMayChangeTheCommand(t *testing.T) {
	a := shell(`while read line; do echo $WORDS; done`)
	a.Start = func(cmd *exec.Cmd) error {
		cmd.Env = []string{"WORDS=right wait"}
		return cmd.Start()
	}
	if _, err := clean(t.Context(), a); err != nil {
		t.Error(err)
	}
}

func TestSilenceNamesItsCause(t *testing.T) {
	for script, c := range map[string]struct{ line, want string }{
		`echo ready; sleep 600`:         {"\n", "agent.silent"},
		`printf 'ready\nup'; sleep 600`: {"\n", "agent.no_newline"},
		`exec yes`:                      {strings.Repeat(".", 1<<21), linesCounted},
		`echo ready; exec sleep 600`:    {strings.Repeat(".", 1<<21), "agent.not_reading"},
	} {
		p, err := start(t.Context(), shell(script))
		if err == nil {
			_, err = p.ask([]byte("\n")) // however slowly it starts
		}
		if err != nil {
			t.Fatal(err)
		}
		p.timeout = 100 * time.Millisecond
		_, err = p.ask([]byte(c.line))
		p.stop()
		if reason, _ := domain.Reason(err); reason.Key != c.want {
			t.Errorf("%s: got %v, want %s", script, err, c.want)
		}
	}
}

// Each process holds the pipe of its standard error, which therefore ends only when all are gone.
func TestNoProcessIsLeftBehind(t *testing.T) {
	for name, then := range map[string]string{
		"a wrong word": `echo north; wait`,
		"an exit":      `exit`,
		"a clean end":  `while read line; do echo right wait; done`,
		"an interrupt": `echo >&2; wait`,
	} {
		said, stderr, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		ctx, interrupt := context.WithCancel(t.Context())
		gone := make(chan struct{})
		go func() {
			for lines := bufio.NewScanner(said); lines.Scan(); {
				interrupt()
			}
			close(gone)
		}()
		a := shell("sleep 3600 & " + then)
		a.Stderr = stderr
		if _, err := clean(ctx, a); errors.Is(err, context.Canceled) != (name == "an interrupt") {
			t.Errorf("%s: got %v", name, err)
		}
		_ = stderr.Close()
		<-gone
		interrupt()
		_ = said.Close()
	}
}

func TestEveryStarterCleansABoard(t *testing.T) {
	const starters = "../../static/starters/"
	t.Setenv("PYTHONUNBUFFERED", "") // which would flush for the starter
	built := filepath.Join(t.TempDir(), "agent")
	if out, err := exec.Command("go", "build", "-o", built, starters+"agent.go").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	board, _ := robots.Recipe{Dirt: new(20), Robots: new(3)}.Draw(1)
	for _, command := range [][]string{{"python3", starters + "agent.py"}, {built}, {"swipl", starters + "agent.pl"}} {
		t.Run(filepath.Base(command[0]), func(t *testing.T) {
			if _, err := exec.LookPath(command[0]); err != nil && os.Getenv("CI") == "" {
				t.Skip(err)
			}
			// A random walk takes 257 ticks here, and greedy 27. A starter that senses no dirt walks at random.
			for sense, most := range map[*int]int{nil: 80, new(1): 400} {
				var said strings.Builder
				simulation, err := Agent{Command: command, Sense: sense, Timeout: time.Minute, Stderr: &said}.Clean(t.Context(), board, 1)
				if err != nil || said.Len() > 0 {
					t.Fatalf("%v: %s", err, said.String())
				}
				if simulation.DirtLeft() > 0 || simulation.Ticks() > most {
					t.Errorf("%d dirt is left after %d ticks", simulation.DirtLeft(), simulation.Ticks())
				}
			}
		})
	}
}

// BenchmarkTick is Grilla's side of a tick at 16×16 with 10 robots. Over pipes, it includes the agent's side too.
func BenchmarkTick(b *testing.B) {
	board, _ := robots.Recipe{Width: new(16), Height: new(16), Dirt: new(100), Robots: new(10)}.Draw(1)
	answers := []string{strings.Repeat("left up ", 5), strings.Repeat("right down ", 5)}
	play := func(b *testing.B, ask func([]byte) (string, error)) {
		simulation, _ := robots.SimulateWithSense(board, 2)
		for b.Loop() {
			if err := tick(simulation, 10, ask); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.Run("alone", func(b *testing.B) {
		turn := 0
		play(b, func([]byte) (string, error) { turn++; return answers[turn%2], nil })
	})
	b.Run("pipes", func(b *testing.B) {
		p, err := start(b.Context(), Agent{Command: []string{"python3", "-c", "import sys\nfor _ in sys.stdin: print('" + answers[0] + "', flush=True)"}, Timeout: time.Minute})
		if err != nil {
			b.Skip(err)
		}
		defer p.stop()
		play(b, p.ask)
	})
}
