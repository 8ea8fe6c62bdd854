package puzzle

import (
	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/game"
)

// stored is all that events build. It is why the types in it export their fields.
type stored struct {
	Board, Solution nonogram.Grid
	Clock           Clock
	Help            Help
	Plays           []Play
	Steps           game.Stack[step]
	Struck          map[Number]bool
	Trial           *trial
	Painters        painters
	FirstWin        *Win
	Helps, Restarts int
	Class           ClassFacts
	Download        bool
	Contradicted    bool
}

// Snapshot spares a room the replay of a long log, such as one that undoes and redoes the reset of a large board.
func (g *Game) Snapshot() ([]byte, error) {
	return game.Encode(stored{
		Board: g.Board.Grid(), Solution: g.Solution, Contradicted: g.contradicted, Clock: g.Clock, Help: g.Help, Plays: g.Plays, Steps: game.StackOf(g.history), Struck: g.struck,
		Trial: g.trial, Painters: g.painters, FirstWin: g.firstWin, Helps: g.helps, Restarts: g.restarts, Class: g.class, Download: g.download,
	})
}

// Restore brings a game that was just opened to a [Game.Snapshot].
func (g *Game) Restore(data []byte) error {
	s, err := game.Decode[stored](data)
	if err != nil {
		return err
	}
	s.shareTrials()
	g.contradicted = s.Contradicted
	g.Solution, g.Clock, g.Help, g.Plays, g.history, g.struck = s.Solution, s.Clock, s.Help, s.Plays, s.Steps.History(), s.Struck
	g.trial, g.painters, g.firstWin, g.helps, g.restarts = s.Trial, s.Painters, s.FirstWin, s.Helps, s.Restarts
	g.class, g.download = s.Class, s.Download
	for y, row := range s.Board {
		for x, cell := range row {
			g.Board.Set(cell, domain.Point{X: x, Y: y})
		}
	}
	g.count()
	return nil
}

// shareTrials makes one trial again of the copies that were decoded. The game and the steps
// that start and end a trial all point to it, so that undo and redo meet it as it was left.
func (s *stored) shareTrials() {
	trials := map[int64]*trial{}
	share := func(t *trial) *trial {
		if t == nil {
			return nil
		}
		if trials[t.Begun] == nil {
			trials[t.Begun] = t
		}
		return trials[t.Begun]
	}
	s.Trial = share(s.Trial)
	for i := range s.Steps.Steps {
		step := &s.Steps.Steps[i]
		step.TrialWas, step.TrialNow = share(step.TrialWas), share(step.TrialNow)
	}
}
