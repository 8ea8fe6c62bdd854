// Package puzzle is the room in which a nonogram is played.
//
// A room stores its [Setup] as JSON, and these events. Places count from 0, and a MARK is ".", "#", "X" or a colour's letter.
//
//	set ROW COL MARK …    the cells now hold these marks, as one step
//	give ROW COL MARK …   the same, on the word of the hint that shows (or of a reveal, in the first release)
//	reveal ROW COL MARK … the same, because a player asked what the first of them holds
//	sure give …, sure reveal …  the same during a trial, which the solver's cells stay out of
//	strike LINE N         that number of the clue of "row I" or "col I" is struck, as one step
//	unstrike LINE N       it no longer is
//	try                   the marks from now on are a trial, as one step
//	keep, discard         the trial ends, and its marks stay or go, as one step
//	reset                 the starting cells are back and the clock is at zero, as one step
//	undo, redo
//	pause                 the clock stands until the next event
//	resume                that event, where there is nothing else to do
//	hint JSON             a solver.Hint, of which only the line shows
//	explain               its cells and its reason show too
//	mistakes ROW COL …    the board was checked, and these cells are wrong
//	dismiss               the hint or the check is put away
//	solution ROWS …       this picture shows over the board
//	hide                  it no longer does
//	download              somebody downloaded the solution
//	class MS HELPS EVENT  any of the above in a task, after these [ClassFacts]
package puzzle

import (
	"encoding/json"
	"sync/atomic"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// Setup is what a room starts from. It is stored as JSON.
type Setup struct {
	Puzzle nonogram.Puzzle `json:"puzzle"`
	// Name is what the room is called, if not by the puzzle's own title.
	Name *domain.Message `json:"name,omitempty"`
	// Subject is what the picture shows. It stays hidden until the puzzle is solved.
	Subject *domain.Message  `json:"subject,omitempty"`
	Notices []domain.Message `json:"notices,omitempty"` // from reading the puzzle's file
	// Published marks a room that nobody plays: its watch link offers each visitor a board of their own.
	Published bool `json:"published,omitempty"`
	// ByPlayer says that it was published from a board and not from a draft, so by somebody who may not know its picture.
	ByPlayer bool `json:"by_player,omitempty"`
	// Task is set in a student's copy of a task.
	Task *Task `json:"task,omitempty"`
	// Siblings holds the first puzzles of a file that has several, and Number says which this one is, from 1.
	Siblings []nonogram.Puzzle `json:"siblings,omitempty"`
	Number   int               `json:"number,omitempty"`
}

// The names of a puzzle's own parts.
const (
	ProgressPart = "progress" // the clock and the count of satisfied lines
	PlaysPart    = "plays"
	HelpPart     = "help"
	SolutionPart = "solution"
	OutcomePart  = "outcome" // whether it is solved
	TrialPart    = "trial"
	PausePart    = "pause"
)

// Game is a nonogram being played.
type Game struct {
	Setup
	Board *nonogram.Board
	Clock Clock
	Help  Help
	// Solution is the picture that was put over the board, or nil. See [Game.ShownSolution].
	Solution nonogram.Grid
	// Plays holds the last play of each of the latest few players, newest first.
	Plays []Play

	history   domain.History[step]
	struck    map[Number]bool
	trial     *trial // nil unless marks are being tried
	painters  painters
	unpainted int // how many more cells the row clues paint than the board does
	solved    bool
	firstWin  *Win
	helps     int
	class     ClassFacts
	download  bool // was the last event
	edits     int  // counts the changes to the board
	// contradicted says that a mark made since Solution was put there goes against it.
	contradicted bool
	restarts     int
	verdict      atomic.Pointer[Verdict]
}

// Play is where somebody marked cells.
type Play struct {
	Actor    string
	Version  int64
	From, To domain.Point
}

// Open lays out a stored setup.
func Open(setup string) (*Game, error) {
	g := &Game{struck: map[Number]bool{}}
	if err := json.Unmarshal([]byte(setup), &g.Setup); err != nil {
		return nil, err
	}
	var err error
	if g.Board, err = nonogram.NewBoard(g.Puzzle); err != nil {
		return nil, err
	}
	g.count()
	if flaw, flawed := g.Puzzle.Flaw(); flawed {
		g.SetVerdict(unsolvable(flaw))
	}
	return g, nil
}

// count judges a board that did not come about by events.
func (g *Game) count() {
	g.unpainted, g.solved = 0, g.Board.Solved()
	for y, row := range g.Board.Grid() {
		g.unpainted += g.Puzzle.Rows[y].Sum() - nonogram.Runs(row).Sum()
	}
}

// Title names the room. It gives the picture's subject away only once it is solved.
func (g *Game) Title() domain.Message {
	if g.solved && g.Subject != nil {
		return *g.Subject
	}
	return g.UnsolvedTitle()
}

// UnsolvedTitle names the puzzle, and keeps its subject hidden.
func (s Setup) UnsolvedTitle() domain.Message {
	switch {
	case s.Name != nil:
		return *s.Name
	case s.Puzzle.Title != "":
		return domain.Say("puzzle.titled", "Title", s.Puzzle.Title)
	}
	return domain.Say("puzzle.untitled", "Width", s.Puzzle.Width(), "Height", s.Puzzle.Height())
}

// Solved reports whether every line is satisfied.
func (g *Game) Solved() bool { return g.solved }

// Finished reports whether moves solved the board, which then takes no more clicks.
// One that came solved can still be changed.
func (g *Game) Finished() bool { return g.solved && g.firstWin != nil }

// InPlay returns the puzzle with the board, as it stands, for its starting cells.
func (g *Game) InPlay() nonogram.Puzzle {
	p := g.Puzzle
	p.Start = g.Board.Grid().Clone()
	return p
}

// CanUndo reports whether there is a step to take back.
func (g *Game) CanUndo() bool { return g.history.CanUndo() }

// CanRedo reports whether there is a step to take again.
func (g *Game) CanRedo() bool { return g.history.CanRedo() }
