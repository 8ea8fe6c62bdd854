package simulation

import (
	"cmp"
	"slices"

	"github.com/grilla/grilla/domain/robots"
)

// What runs are ranked by, in order.
var measures = []struct {
	unit string
	of   func(*robots.Run) int
}{
	{"dirt", func(run *robots.Run) int { return run.DirtLeft(run.Ticks()) }},
	{"ticks", (*robots.Run).Ticks},
	{"steps", func(run *robots.Run) int { return run.Travelled(run.Ticks()) }},
}

// Margin is by how much one run beats another: Count of "dirt", "ticks" or "steps". It is zero for a tie.
type Margin struct {
	Unit  string
	Count int
}

func margin(a, b *robots.Run) Margin {
	for _, measure := range measures {
		if by := measure.of(b) - measure.of(a); by != 0 {
			return Margin{measure.unit, by}
		}
	}
	return Margin{}
}

// Compare orders runs of one board, the best first: by dirt left, then ticks, then steps.
func Compare(a, b *robots.Run) int { return cmp.Compare(0, margin(a, b).Count) }

// Standing is a run that is over.
type Standing struct {
	*robots.Run
	Lane   int
	Place  int    // from 1; 0 for a broken plan, and while another run may still get ahead
	Margin Margin // over the next standing, if that has a place
}

// Standings returns the runs that are over at the tick that shows, the best first.
func (g *Game) Standings() (standings []Standing) {
	for lane, run := range g.Runs {
		if g.Tick >= run.Ticks() && !g.Bare() {
			standings = append(standings, Standing{Run: run, Lane: lane})
		}
	}
	broken := func(s Standing) int {
		if _, broken := s.Fault(); broken {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(standings, func(a, b Standing) int { return cmp.Or(broken(a)-broken(b), Compare(a.Run, b.Run)) })
	for i, standing := range standings {
		if broken(standing) == 1 || !standing.Complete() && !g.Done() {
			break
		}
		standings[i].Place = i + 1
		if i > 0 {
			if standings[i-1].Margin = margin(standings[i-1].Run, standing.Run); standings[i-1].Margin.Count == 0 {
				standings[i].Place = standings[i-1].Place
			}
		}
	}
	return standings
}

// Cleaned reports whether some run has cleaned the whole board by the tick that shows.
func (g *Game) Cleaned() bool {
	return slices.ContainsFunc(g.Runs, func(run *robots.Run) bool { return run.DirtLeft(g.Tick) == 0 })
}

// Place returns a lane's place in the standings, or 0.
func (g *Game) Place(lane int) int {
	for _, standing := range g.Standings() {
		if standing.Lane == lane {
			return standing.Place
		}
	}
	return 0
}

// Fault returns the rule that a lane's plan breaks, once the tick that shows has come to it.
func (g *Game) Fault(lane int) (fault robots.Fault, broken bool) {
	fault, broken = g.Runs[lane].Fault()
	return fault, broken && g.Tick >= g.Runs[lane].Ticks()
}
