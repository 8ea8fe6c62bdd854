package puzzle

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
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/room"
)

// table plays a game as a room would, and keeps what it would store.
type table struct {
	*Game
	t         testing.TB
	now       time.Time
	autoCross bool
	player    string
	facts     ClassFacts
	log       []room.Event
	results   []room.ListedAchievement
	wins      []room.Achievement
}

func gridOf(t testing.TB, rows string) nonogram.Grid {
	t.Helper()
	grid, err := nonogram.ParseGrid(strings.Fields(rows)...)
	if err != nil {
		t.Fatal(err)
	}
	return grid
}

func tableFor(t testing.TB, p nonogram.Puzzle) *table {
	t.Helper()
	setup, err := json.Marshal(Setup{Puzzle: p})
	if err != nil {
		t.Fatal(err)
	}
	g, err := Open(string(setup))
	if err != nil {
		t.Fatal(err)
	}
	return &table{Game: g, t: t, now: time.UnixMilli(1e12)}
}

func newTable(t testing.TB, picture, start string) *table {
	t.Helper()
	p := nonogram.FromPicture(gridOf(t, picture))
	p.Start = gridOf(t, start)
	return tableFor(t, p)
}

// try plays a move a second after the last, and returns the parts that it touched.
func (g *table) try(text string) ([]room.Part, error) {
	g.now = g.now.Add(time.Second)
	m, err := g.Parse(text)
	if m.AutoCross, m.Player, m.Class = g.autoCross, g.player, g.facts; err == nil && m.NeedsSolver() {
		m, err = g.Consult(m)(g.t.Context())
	}
	if err != nil {
		return nil, err
	}
	outcome, err := g.Resolve(m, g.now)
	if err != nil || outcome.Event == "" {
		return nil, err
	}
	for _, result := range outcome.Achievements {
		g.results = append(g.results, room.ListedAchievement{Achievement: result})
		if result.Key != helpKey {
			g.wins = append(g.wins, result)
		}
	}
	event := room.Event{Version: int64(len(g.log) + 1), At: g.now, Actor: g.player, Text: outcome.Event}
	g.log = append(g.log, event)
	return g.Apply(event)
}

func (g *table) play(moves ...string) {
	g.t.Helper()
	for _, move := range moves {
		if _, err := g.try(move); err != nil {
			g.t.Fatalf("%s: %v", move, err)
		}
	}
}

// restored returns a table that starts from the game's snapshot.
func (g *table) restored() *table {
	g.t.Helper()
	restored := tableFor(g.t, g.Puzzle)
	snapshot, err := g.Snapshot()
	if err == nil {
		err = restored.Restore(snapshot)
	}
	if err != nil {
		g.t.Fatal(err)
	}
	return restored
}

func (g *table) holds(want string) {
	g.t.Helper()
	if got := strings.Join(g.Board.Grid().Strings(), " "); got != want {
		g.t.Errorf("the board is %s, want %s", got, want)
	}
}

func TestStrokes(t *testing.T) {
	for _, c := range []struct{ before, move, after string }{
		{".....", "paint 0 1", ".#..."},
		{".#...", "paint 0 1", "....."},
		{".X...", "paint 0 1", ".#..."},
		{".#...", " CROSS  0 1 ", ".X..."},
		{".X...", "cross 0 1", "....."},
		{"..X..", "paint 0 0 0 4", "##X##"},
		{"..#..", "cross 0 4 0 1", ".X#XX"},
		{"#X#.#", "paint 0 0 0 3", ".X..#"},
		{"XX.#X", "paint 0 0 0 3", "####X"},
		{".X#X#", "erase 0 0 0 3", "....#"},
		{".....", "paint 0 1 was .", ".#..."},
		{".X...", "paint 0 1 was .", ".#..."},
		{".#X..", "paint 0 1 0 3 was .", ".#X#."},
		{"..##.", "paint 0 1 0 3 was #", "....."},
		{"#X.X.", "paint 0 1 0 3 WAS x", "####."},
	} {
		g := newTable(t, "#...#", c.before)
		g.play(c.move)
		g.holds(c.after)
		g.play("undo")
		g.holds(c.before)
	}
}

func TestRefusals(t *testing.T) {
	for move, want := range map[string]string{
		" ": "puzzle.no_move", "dance 0 0": "puzzle.unknown_move", "undo 1 1": "puzzle.usage_0", "reveal 0 0 0 1": "puzzle.usage_1",
		"paint": "puzzle.usage_2", "paint 0": "puzzle.usage_2", "paint 0 x": "puzzle.usage_2", "paint 0 0 1": "puzzle.usage_2",
		"paint 0 2": "nonogram.outside", "cross 0 0 -1 0": "nonogram.outside", "paint 0 0 1 1": "puzzle.crooked",
		"paint 0 0 was": "puzzle.usage_2", "paint 0 0 was ?": "puzzle.usage_2", "reveal 0 0 was .": "puzzle.usage_1",
		"strike": "puzzle.usage_strike", "strike side 0 0": "puzzle.usage_strike", "unstrike col 2 0": "nonogram.outside",
		"strike row 0 1": "puzzle.no_such_number", "strike row 1 0": "puzzle.no_such_number", "strike col 0 -1": "puzzle.no_such_number",
		"undo": "move.nothing_to_undo", "redo": "move.nothing_to_redo", "explain": "puzzle.no_hint", "apply": "puzzle.no_hint",
	} {
		g := newTable(t, "#. ..", "")
		_, err := g.try(move)
		if reason, _ := domain.Reason(err); reason.Key != want || len(g.log) > 0 {
			t.Errorf("%q: got %v and %d events, want %s", move, err, len(g.log), want)
		}
	}
}

func TestAutomaticCrossesJoinTheStepThatSatisfiesALine(t *testing.T) {
	g := newTable(t, "##. .#. ..#", "")
	g.autoCross = true
	g.play("paint 0 0 0 1")
	g.holds("##X X.. X..")
	g.play("cross 0 2")
	g.holds("##. X.. X..")
	g.play("undo", "undo")
	g.holds("... ... ...")
}

func TestTwoPagesThatPaintOneBlankCellLeaveItPainted(t *testing.T) {
	g := newTable(t, "##.", "")
	g.play("paint 0 0 was .", "paint 0 0 was .")
	if g.holds("#.."); len(g.log) != 1 {
		t.Errorf("the log is %v", g.log)
	}
}

func TestAClickAfterTheWinChangesNothing(t *testing.T) {
	g := newTable(t, "#.", "")
	g.play("paint 0 0 was .", "paint 0 0 was .")
	for _, click := range []string{"paint 0 0 was #", "paint 0 1 was .", "cross 0 1 was .", "erase 0 0 was #"} {
		_, err := g.try(click)
		if reason, _ := domain.Reason(err); reason.Key != "puzzle.finished" {
			t.Errorf("%s: %v", click, err)
		}
	}
	g.play("undo", "cross 0 1 was .")
	g.holds(".X")

	cameSolved := newTable(t, "#.", "#.")
	cameSolved.play("paint 0 0 was #")
	cameSolved.holds("..")
}

func TestTriedMarksAndStrikesAreKeptOrDiscardedTogether(t *testing.T) {
	for moves, want := range map[string]string{
		"":                            "X#.X tried [0 1 2] struck true",
		"keep":                        "X#.X",
		"keep, undo":                  "X#.X tried [0 1 2] struck true",
		"discard":                     "..#X",
		"discard, undo":               "X#.X tried [0 1 2] struck true",
		"discard, undo, redo":         "..#X",
		"undo, undo":                  ".##X tried [1] struck true",
		"undo, undo, undo, undo":      "..#X tried [] struck false",
		"reset":                       "....",
		"reset, undo, discard":        "..#X",
		"paint 0 2, paint 0 3":        "X###",
		"keep, try, discard, keep":    "X#.X",
		"paint 0 1, try, paint 0 2":   "X.#X tried [0] struck true",
		"unstrike row 0 0, keep, try": "X#.X tried [] struck false",
	} {
		g := newTable(t, ".###", "")
		g.play("paint 0 2", "cross 0 3", "try", "paint 0 1", "strike row 0 0", "cross 0 0", "erase 0 2")
		if moves != "" {
			g.play(strings.Split(moves, ", ")...)
		}
		got, struck := g.Board.Grid().Strings()[0], g.Struck(Number{})
		tried := slices.DeleteFunc([]int{0, 1, 2, 3}, func(x int) bool { return !g.Tried(domain.Point{X: x}) })
		if g.Trying() || len(tried) > 0 {
			got += fmt.Sprint(" tried ", tried, " struck ", struck)
		} else if struck != (got[0] == 'X') {
			t.Errorf("after %s, struck is %t", moves, struck)
		}
		if got != want {
			t.Errorf("after %s: got %s, want %s", moves, got, want)
		}
	}
}

func TestAFingerprintDependsOnCluesAndStartAlone(t *testing.T) {
	p := nonogram.FromPicture(gridOf(t, "#. .#"))
	renamed, started := p, p
	renamed.Title, renamed.Start, started.Start = "Two", nil, gridOf(t, "#. ..")
	if got := p.Fingerprint(); got != "311128443cf7eb2b744bf9e5" || renamed.Fingerprint() != got || started.Fingerprint() == got {
		t.Errorf("got %s, %s renamed and %s with a starting cell", got, renamed.Fingerprint(), started.Fingerprint())
	}
}

func TestVerdictsSayWhyThereIsNoSolution(t *testing.T) {
	for want, text := range map[string]string{
		"unique easy":                   `{"rows": [[1],[1]], "cols": [[1],[1]], "grid": ["#.", ".."]}`,
		"multiple ":                     `{"rows": [[1],[1]], "cols": [[1],[1]]}`,
		"none nonogram.unequal_sums":    `{"rows": [[1],[1]], "cols": [[1],[]]}`,
		"none puzzle.clues_conflict":    `{"rows": [[2],[]], "cols": [[2],[]], "grid": ["X.", ".."]}`,
		"none puzzle.start_breaks_line": `{"rows": [[1],[1]], "cols": [[1],[1]], "grid": ["##", ".."]}`,
		"none puzzle.start_conflicts":   `{"rows": [[1],[1]], "cols": [[1],[1]], "grid": ["#.", ".X"]}`,
	} {
		var p nonogram.Puzzle
		if err := json.Unmarshal([]byte(text), &p); err != nil {
			t.Fatal(err)
		}
		v := Judge(t.Context(), p)
		got := fmt.Sprint(v.Solutions, " ", v.Level)
		if v.Reason != nil {
			got += v.Reason.Key
		}
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func randomMove(r *rand.Rand, width, height int) string {
	row, col := r.IntN(height), r.IntN(width)
	switch verb := []string{"paint", "paint", "cross", "erase", "reveal", "", ""}[r.IntN(7)]; {
	case verb == "":
		others := strings.Split("undo,undo,redo,reset,hint,explain,apply,check,dismiss,solution,hide,try,keep,discard,pause,resume,"+
			"strike row 0 0,unstrike row 0 0,strike col 0 0", ",")
		return others[r.IntN(len(others))]
	case verb == "reveal" || r.IntN(2) == 0:
		return fmt.Sprint(verb, " ", row, col)
	case r.IntN(2) == 0:
		return fmt.Sprint(verb, " ", row, col, row, r.IntN(width))
	default:
		return fmt.Sprint(verb, " ", row, col, r.IntN(height), col)
	}
}

// drawn returns all that a page shows of the game, by the part that draws it.
func drawn(g *Game) map[room.Part]string {
	help, _ := json.Marshal(g.Help)
	parts := map[room.Part]string{
		{Name: ProgressPart}: fmt.Sprint(g.Clock, g.Board.Unsatisfied()), {Name: game.HistoryPart}: fmt.Sprint(g.CanUndo(), g.CanRedo()),
		{Name: PlaysPart}: fmt.Sprint(g.Plays), {Name: HelpPart}: string(help),
		{Name: SolutionPart}: fmt.Sprint(g.ShownSolution()), {Name: OutcomePart}: fmt.Sprint(g.Solved(), g.Finished()),
		{Name: TrialPart}: fmt.Sprint(g.Trying(), fmt.Sprint(g.Supposed())), {Name: PausePart}: fmt.Sprint(g.Clock.Paused),
		{Name: game.RowPart}: fmt.Sprint(g.Struck(Number{})), {Name: game.ColumnPart}: fmt.Sprint(g.Struck(Number{Line: nonogram.Col(0)})),
	}
	for y, row := range g.Board.Grid() {
		for x, cell := range row {
			parts[room.Part{Name: game.CellPart, X: x, Y: y}] = fmt.Sprint(cell, g.Tried(domain.Point{X: x, Y: y}))
			parts[room.Part{Name: game.RowPart, Y: y}] += cell.String()
			parts[room.Part{Name: game.ColumnPart, X: x}] += cell.String()
		}
	}
	return parts
}

func TestRandomPlayTouchesWhatChangesWinsWhenSolvedAndReplays(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	wins := 0
	for range 150 {
		picture := nonogram.NewGrid(1+r.IntN(4), 1+r.IntN(3))
		for _, row := range picture {
			for x := range row {
				row[x] = nonogram.Cell(r.IntN(2))
			}
		}
		g := tableFor(t, nonogram.FromPicture(picture))
		g.autoCross = r.IntN(2) == 0
		for range 80 {
			move, before, won, wasSolved := randomMove(r, picture.Width(), picture.Height()), drawn(g.Game), len(g.wins), g.Solved()
			touched, err := g.try(move)
			if _, refused := domain.Reason(err); err != nil && !refused {
				t.Fatalf("%s: %v", move, err)
			}
			for part, now := range drawn(g.Game) {
				if now != before[part] && !slices.Contains(touched, part) {
					t.Fatalf("%s changed %v from %s to %s without touching it", move, part, before[part], now)
				}
			}
			marks := !slices.Contains([]string{"undo", "redo", "reset", "discard"}, move)
			if g.Solved() != g.Board.Solved() || (len(g.wins) > won) != (marks && g.Solved() && !wasSolved) {
				t.Fatalf("after %s on %v: solved is %t, with %d new wins", move, g.Board.Grid(), g.Solved(), len(g.wins)-won)
			}
		}
		wins += len(g.wins)
		replayed := tableFor(t, g.Puzzle)
		for i, event := range g.log {
			if i == len(g.log)/2 {
				replayed = replayed.restored()
			}
			if _, err := replayed.Apply(event); err != nil {
				t.Fatal(err)
			}
		}
		if !reflect.DeepEqual(drawn(replayed.Game), drawn(g.Game)) || replayed.Helps() != g.Helps() ||
			!reflect.DeepEqual(replayed.firstWin, g.firstWin) || !reflect.DeepEqual(replayed.painters, g.painters) || replayed.restarts != g.restarts {
			t.Fatalf("replaying %v gave another game", g.log)
		}
	}
	if wins < 100 {
		t.Errorf("only %d wins were tried", wins)
	}
}

func FuzzMove(f *testing.F) {
	for _, move := range []string{"paint 0 0 0 2", "reveal 1 1", "cross 9 9", "hint", "erase -1 +0", "paint 0 0 was X", "strike col 1 0"} {
		f.Add(move)
	}
	f.Fuzz(func(t *testing.T, move string) {
		_, err := newTable(t, "##. .#.", "").try(move)
		if _, refused := domain.Reason(err); err != nil && !refused {
			t.Errorf("%q: %v", move, err)
		}
	})
}

func BenchmarkReplay100000(b *testing.B) {
	r := rand.New(rand.NewPCG(2, 2))
	picture := strings.Repeat(strings.Repeat("##.", 10)+" ", 30)
	played := newTable(b, picture, "")
	for range 100_000 {
		played.play(fmt.Sprint("paint ", r.IntN(30), r.IntN(30)))
	}
	for b.Loop() {
		g := newTable(b, picture, "")
		for _, event := range played.log {
			if _, err := g.Apply(event); err != nil {
				b.Fatal(err)
			}
		}
	}
}
