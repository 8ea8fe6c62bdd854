package puzzle

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/room"
)

// trial is a supposition being followed: it remembers how things stood before it.
// Starting and ending one are steps, so undo never takes the board back past a trial that is under way.
type trial struct {
	Begun  int64                  // the version of its event, by which a snapshot's copies of it are known to be one
	Cells  map[domain.Point]tried // those that differ from then
	Struck map[Number]bool
	Marks  int // made so far
}

type tried struct {
	Before nonogram.Cell
	Order  int
}

// note does nothing where there is no trial.
func (t *trial) note(c change) {
	if t == nil || c.Was == c.Now {
		return
	}
	if cell, noted := t.Cells[c.At]; !noted {
		t.Marks++
		t.Cells[c.At] = tried{c.Was, t.Marks}
	} else if cell.Before == c.Now {
		delete(t.Cells, c.At)
	}
}

// notesOn returns what the trial, if there is one, holds of the cells that are about to change.
func (t *trial) notesOn(changes []change) map[domain.Point]tried {
	if t == nil {
		return nil
	}
	var notes map[domain.Point]tried
	for _, c := range changes {
		if cell, noted := t.Cells[c.At]; noted {
			if notes == nil {
				notes = map[domain.Point]tried{}
			}
			notes[c.At] = cell
		}
	}
	return notes
}

// restore gives the cells of a step that was undone their earlier place in the trial.
func (t *trial) restore(s step) {
	if t == nil {
		return
	}
	for _, c := range s.Changes {
		delete(t.Cells, c.At)
	}
	maps.Copy(t.Cells, s.Tried)
}

// release takes cells out of the trial, as they are: what the solver gave is no supposition.
func (t *trial) release(cells []domain.Point) (parts []room.Part) {
	for _, at := range cells {
		if t != nil {
			delete(t.Cells, at)
			parts = append(parts, room.Part{Name: game.CellPart, X: at.X, Y: at.Y})
		}
	}
	return parts
}

// sure returns the verb of an event whose cells the solver gave, so that they stay out of any trial.
func (g *Game) sure(verb string) string {
	if g.trial == nil {
		return verb
	}
	return "sure " + verb
}

// sureCells returns the changed cells that the solver gave. The others are automatic crosses, which may rest on tried marks.
func (g *Game) sureCells(verb string, changes []change) (cells []domain.Point) {
	hint := g.Help.Hint
	if verb == "reveal" || hint == nil {
		return []domain.Point{changes[0].At}
	}
	for _, c := range changes {
		if slices.Contains(hint.Paint, c.At) || slices.Contains(hint.Cross, c.At) {
			cells = append(cells, c.At)
		}
	}
	return cells
}

// parts returns what looks different while the trial, if there is one, is under way.
func (t *trial) parts() []room.Part {
	if t == nil {
		return nil
	}
	parts := []room.Part{{Name: TrialPart}}
	for at := range t.Cells {
		parts = append(parts, room.Part{Name: game.CellPart, X: at.X, Y: at.Y})
	}
	return parts
}

// Trying reports whether marks are made on trial. A trial that solves the puzzle has succeeded.
func (g *Game) Trying() bool { return g.trial != nil && !g.solved }

// Tried reports whether a cell holds what it does on trial.
func (g *Game) Tried(at domain.Point) bool {
	if !g.Trying() {
		return false
	}
	_, noted := g.trial.Cells[at]
	return noted
}

// Supposed returns the first of the tried cells, if there is one. If the trial fails, that cell goes the other way.
func (g *Game) Supposed() (first domain.Point, ok bool) {
	first = domain.Point{X: -1, Y: -1}
	if !g.Trying() {
		return first, false
	}
	least := math.MaxInt
	for at, cell := range g.trial.Cells {
		if cell.Order < least {
			first, least = at, cell.Order
		}
	}
	return first, len(g.trial.Cells) > 0
}

func (g *Game) backToTrial() []change {
	var changes []change
	for at, cell := range g.trial.Cells {
		changes = append(changes, change{at, g.Board.Grid().At(at), cell.Before})
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Or(a.At.Y-b.At.Y, a.At.X-b.At.X) }) // the same at every replay
	return changes
}

func (g *Game) switchTrial(was, now *trial) []room.Part {
	if was == now {
		return nil
	}
	g.trial = now
	return append(was.parts(), now.parts()...)
}
