// Package search settles the puzzles that line logic and probing leave open.
//
// It is a clause-learning search, as in a SAT solver, built around the rules of
// the game. It chooses a value for some fact and follows the rules; on a
// conflict it learns a clause and backtracks. Three ways of going on take turns,
// and share what is learned:
//
//   - a dive (dive.go) chooses by belief propagation (belief.go), and is best at finding a solution;
//   - a run (here) chooses the facts behind recent conflicts, and is best at ruling them out;
//   - pricing (package price) proves what only counting can.
//
// Turns are measured in work done and never in time, so the outcome does not
// depend on the machine's speed.
//
// To read it, start with model.go, trail.go and rules.go, then learn.go.
// colour.go and belief_colour.go have what several colours add.
package search

import (
	"context"
	"errors"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/logic"
)

// ErrMemory says that the search would outgrow [Plan.Memory].
var ErrMemory = errors.New("the search needs too much memory")

// Plan says which stages take part, and how often.
type Plan struct {
	FirstOnly   bool // stop at the first solution
	Dive, Swap  bool
	RunLength   int     // conflicts between restarts
	ReduceEvery int     // conflicts between the first reductions of the learned clauses
	PriceAfter  float64 // how many times the cost of pricing is spent on other work before it
	Memory      int     // bytes held at once
}

// Tuned returns the plan that is fastest over all the kinds of puzzle measured.
// Its memory leaves room under 512 MB for the garbage collector to double it.
func Tuned() Plan {
	return Plan{Dive: true, Swap: true, RunLength: 100, ReduceEvery: 2000, PriceAfter: 2.5, Memory: 220 << 20}
}

// A unit of work is a step of the trail or a look at a clause, or about as long in the other stages.
const (
	slotsPerWork  = 40
	visitsPerWork = 25
	runShare      = 0.2 // work on runs, for each unit on dives
)

type outcome int

const (
	undecided outcome = iota
	solved            // every cell is set
	exhausted         // no solution is left
)

type search struct {
	ctx    context.Context
	plan   Plan
	puzzle line.Puzzle
	model

	value    []truth // by literal
	about    []about // by literal
	trail    []step
	choices  []int32 // by level: where its choice is on the trail
	ruled    int     // how many steps the rules have seen
	watched  int     // how many the learned clauses have
	conflict []literal

	analysis
	clauses clauses
	order   order
	phase   []bool  // by fact: the value to try first, which is the last that it had
	first   []truth // by fact: its value in the first solution, once that is barred

	belief *belief
	ladder ladder

	work, conflicts, dives int
	diving                 int // the part of the work that went on dives
	priceAt                int // in work
	reduceAt, reductions   int // in conflicts
}

// Solutions returns the board's solutions, or two of them if it has more.
// Line logic must have stalled on it without a contradiction. With an error,
// which is the context's or [ErrMemory], it returns any solution found so far.
func Solutions(ctx context.Context, board *logic.Board, plan Plan) ([]nonogram.Grid, error) {
	s := &search{ctx: ctx, plan: plan, puzzle: board.Puzzle, model: newModel(board), reduceAt: plan.ReduceEvery}
	if s.memory() > plan.Memory {
		return nil, ErrMemory
	}
	s.prepare(board)
	if found, err := s.find(); !found {
		return nil, err
	}
	picture := s.picture()
	solutions := []nonogram.Grid{s.grid(picture)}
	if plan.FirstOnly {
		return solutions, nil
	}
	if plan.Swap && s.swap(picture) {
		return append(solutions, s.grid(picture)), nil
	}
	if !s.exclude() {
		return solutions, nil
	}
	found, err := s.find()
	if found {
		solutions = append(solutions, s.grid(s.picture()))
	}
	return solutions, err
}

// prepare makes room for the model's literals, and sets the known cells.
func (s *search) prepare(board *logic.Board) {
	literals := 2 * s.facts()
	s.value, s.about, s.phase = make([]truth, literals), make([]about, literals), make([]bool, s.facts())
	s.clauses = clauses{listOf: make([]int32, literals), lists: make([][]watcher, 1)}
	s.analysis = analysis{holds: make([]literal, len(s.bounds)+2*int(s.cells+1)), levelSeen: make([]int, 1)}
	s.order = newOrder(s.facts())

	// Step 0 of the trail stands for all that was true from the start.
	s.trail, s.ruled, s.watched = make([]step, 1, s.cells+literal(s.facts()/4)), 1, 1
	s.value[always], s.value[s.not(always)] = yes, no
	for b := range int32(len(s.bounds)) {
		for p := s.latest(b); p > s.bounds[b].start; p-- {
			s.about[s.bounds[b].from(p)].subject = b
		}
	}
	s.options = make([]line.Inks, s.area+1)
	for y := range s.height {
		for x := range s.width {
			s.options[s.cell(x, y)] = board.Known(y).Options(x)
		}
	}
	for l, ink := literal(1), line.Empty; l <= s.cells; ink++ {
		for _, options := range s.options[1:] {
			subject := int32(len(s.bounds)) + 2*int32(l)
			s.about[l].subject, s.about[s.not(l)].subject = subject, subject+1
			option := l
			if ink == line.Empty {
				option = s.not(l)
			}
			switch {
			case !options.Has(ink):
				s.value[option], s.value[s.not(option)] = no, yes
			case options.Single():
				s.value[option], s.value[s.not(option)] = yes, no
			default:
				s.order.insert(l)
			}
			l++
		}
	}
}

// find takes turns until a solution stands on the trail or none is left.
func (s *search) find() (bool, error) {
	for {
		if err := s.ctx.Err(); err != nil {
			return false, err
		}
		if s.memory() > s.plan.Memory {
			return false, ErrMemory
		}
		conflicts := s.conflicts
		if result := s.turn(); result != undecided {
			return result == solved, nil
		}
		// A turn that memory ended before it learned anything would only be repeated.
		if s.conflicts == conflicts && s.tooDeep() {
			return false, ErrMemory
		}
		s.backtrack(0)
		if s.conflicts >= s.reduceAt || s.crowded() {
			s.reduce()
		}
	}
}

func (s *search) turn() outcome {
	if s.pricingIsDue() && !s.proveByPrice() {
		return exhausted
	}
	if s.plan.Dive && s.first == nil && float64(s.work-s.diving) >= runShare*float64(s.diving) {
		before := s.work
		result := s.dive()
		s.diving += s.work - before
		return result
	}
	return s.run()
}

// run chooses the most active facts, for a fixed number of conflicts.
func (s *search) run() outcome {
	for limit := s.conflicts + s.plan.RunLength; ; {
		if !s.settle() {
			return exhausted
		}
		if s.conflicts >= limit || s.tooDeep() || s.ctx.Err() != nil {
			return undecided
		}
		fact := s.order.take()
		for fact != always && s.value[fact] != open {
			fact = s.order.take()
		}
		if fact == always {
			return solved
		}
		if s.first == nil && s.phase[fact] || s.first != nil && s.first[fact] == yes {
			s.choose(fact)
		} else {
			s.choose(s.not(fact))
		}
	}
}

// settle follows what has been set, learning from conflicts until none is left.
// It returns false on a conflict that no choice led to.
func (s *search) settle() bool {
	for !s.propagate() {
		if s.level() == 0 {
			return false
		}
		s.conflicts++
		s.learn()
	}
	return true
}

// picture returns the solution on the trail, in reading order.
func (s *search) picture() []line.Ink {
	picture := make([]line.Ink, s.area)
	for cell := literal(1); cell <= s.area; cell++ {
		for ink := range s.options[cell].All() {
			if s.value[s.option(cell, ink)] == yes {
				picture[cell-1] = ink
			}
		}
	}
	return picture
}

// grid returns a picture as painted and Blank cells.
func (s *search) grid(picture []line.Ink) nonogram.Grid {
	g, palette := nonogram.NewGrid(s.width, s.height), s.puzzle.Palette.Uncrossed()
	for y, row := range g {
		for x := range row {
			row[x] = palette[picture[y*s.width+x]]
		}
	}
	return g
}
