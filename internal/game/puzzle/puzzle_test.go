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
	log       []room.Event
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
	if m.AutoCross = g.autoCross; err == nil && m.NeedsSolver() {
		m, err = g.Consult(m)(g.t.Context())
	}
	if err != nil {
		return nil, err
	}
	outcome, err := g.Resolve(m, g.now)
	if err != nil || outcome.Event == "" {
		return nil, err
	}
	for _, result := range outcome.Results {
		g.wins = append(g.wins, room.Achievement{Result: result})
	}
	event := room.Event{Version: int64(len(g.log) + 1), At: g.now, Text: outcome.Event}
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

func TestTheClockRunsFromTheFirstMoveToTheWin(t *testing.T) {
	g := newTable(t, "###", "")
	g.play("paint 0 0", "paint 0 1")
	g.now = g.now.Add(12 * time.Hour)
	g.play("paint 0 2", "check")
	want := time.Second + IdleLimit
	if best := Bests(g.wins)[Fingerprint(g.Puzzle)]; g.Clock != (Clock{Elapsed: want}) || best != (Win{Millis: want.Milliseconds()}) {
		t.Errorf("the clock is %+v and the win %+v, want %v without help", g.Clock, best, want)
	}
}

func TestEachAttemptHasItsOwnTimeAndHelp(t *testing.T) {
	g := newTable(t, "##", "")
	g.play("solution", "paint 0 0", "reset", "undo", "paint 0 1")
	g.play("reset", "cross 0 0", "cross 0 0", "cross 0 0", "cross 0 0", "paint 0 0 0 1")
	g.play("reset", "paint 0 0", "reveal 0 1")
	var got []string
	for _, win := range g.wins {
		got = append(got, win.Key+" "+win.Data)
	}
	want := []string{`solved-1 {"ms":3000,"helped":true}`, `solved-2 {"ms":4000}`, `solved-3 {"ms":1000,"helped":true}`}
	if best := Bests(g.wins)[Fingerprint(g.Puzzle)]; !slices.Equal(got, want) || best.Millis != 4000 {
		t.Errorf("the wins are %q and the best %+v", got, best)
	}
}

func TestAFingerprintDependsOnCluesAndStartAlone(t *testing.T) {
	p := nonogram.FromPicture(gridOf(t, "#. .#"))
	renamed, started := p, p
	renamed.Title, renamed.Start, started.Start = "Two", nil, gridOf(t, "#. ..")
	if got := Fingerprint(p); got != "311128443cf7eb2b744bf9e5" || Fingerprint(renamed) != got || Fingerprint(started) == got {
		t.Errorf("got %s, %s renamed and %s with a starting cell", got, Fingerprint(renamed), Fingerprint(started))
	}
}

func TestAHintLastsUntilItIsDoneOrUndermined(t *testing.T) {
	for moves, lasts := range map[string]bool{
		"paint 0 0":                true,
		"cross 2 2":                true,
		"cross 2 2, undo":          false,
		"paint 0 0 0 2":            false,
		"paint 0 1, apply":         false,
		"dismiss":                  false,
		"paint 0 0, reset":         false,
		"cross 0 0, explain, hide": true,
	} {
		g := newTable(t, "### .#. #..", "")
		g.play("hint")
		if g.Help.Hint.Line != nonogram.Row(0) {
			t.Fatalf("the hint is %+v", g.Help.Hint)
		}
		if g.play(strings.Split(moves, ", ")...); g.Help.Shown() != lasts {
			t.Errorf("after %s, the help is %+v", moves, g.Help)
		}
	}
}

func TestMistakesGoAsTheyAreMended(t *testing.T) {
	g := newTable(t, "##. ...", "")
	g.play("paint 1 0 1 1", "check", "paint 1 0", "paint 0 0")
	if want := []domain.Point{{X: 1, Y: 1}}; !slices.Equal(g.Help.Mistakes, want) {
		t.Errorf("the mistakes are %v, want %v", g.Help.Mistakes, want)
	}
	if g.play("cross 1 1"); g.Help.Shown() {
		t.Errorf("with none left, the help is %+v", g.Help)
	}
}

func TestAMarkOutdatesAHintButNotTheSolution(t *testing.T) {
	g := newTable(t, "###", "")
	hint, _ := g.Parse("hint")
	solution, _ := g.Parse("solution")
	forHint, forSolution := g.Revision(hint), g.Revision(solution)
	if g.play("cross 0 0"); g.Revision(hint) == forHint || g.Revision(solution) != forSolution {
		t.Errorf("revisions %d and %d became %d and %d", forHint, forSolution, g.Revision(hint), g.Revision(solution))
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
	switch verb := []string{"paint", "paint", "cross", "erase", "reveal", ""}[r.IntN(6)]; {
	case verb == "":
		return []string{"undo", "undo", "redo", "reset", "hint", "explain", "apply", "check", "dismiss", "solution", "hide"}[r.IntN(11)]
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
		{Name: SolutionPart}: fmt.Sprint(g.Solution), {Name: OutcomePart}: fmt.Sprint(g.Solved()),
	}
	for y, row := range g.Board.Grid() {
		for x, cell := range row {
			parts[room.Part{Name: game.CellPart, X: x, Y: y}] = cell.String()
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
			marks := !slices.Contains([]string{"undo", "redo", "reset"}, move)
			if g.Solved() != g.Board.Solved() || (len(g.wins) > won) != (marks && g.Solved() && !wasSolved) {
				t.Fatalf("after %s on %v: solved is %t, with %d new wins", move, g.Board.Grid(), g.Solved(), len(g.wins)-won)
			}
		}
		wins += len(g.wins)
		replayed := tableFor(t, g.Puzzle)
		for _, event := range g.log {
			if _, err := replayed.Apply(event); err != nil {
				t.Fatal(err)
			}
		}
		if !reflect.DeepEqual(drawn(replayed.Game), drawn(g.Game)) {
			t.Fatalf("replaying %v gave another game", g.log)
		}
	}
	if wins < 100 {
		t.Errorf("only %d wins were tried", wins)
	}
}

func FuzzMove(f *testing.F) {
	for _, move := range []string{"paint 0 0 0 2", "reveal 1 1", "cross 9 9", "hint", "erase -1 +0"} {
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
