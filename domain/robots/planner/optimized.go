package planner

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
)

// Optimized looks for the run with the fewest ticks, and then the fewest steps.
// It starts from the run of [Greedy], so it is never slower, and on a map
// with more than 4,096 dirt, which is too much to search, it keeps that run.
//
// It anneals the robots' routes as if there were no traffic, and has a crew
// drive those that promise a better run. Only a run that was driven counts.
type Optimized struct{}

// Name returns "optimized".
func (Optimized) Name() string { return "optimized" }

// budget returns the work to spend on that much dirt, and the rounds to split
// it into. A unit of work is about one place tried for a piece of dirt. Little
// dirt gains most from many fresh starts, and much dirt from a few long ones.
func budget(dirt int) (work, rounds int) {
	return min(30_000*min(dirt*dirt, 10_000), 50_000_000+20_000*dirt, 64_000_000), 2 * min(max(200/dirt, 1), 4)
}

// Clean implements [Strategy].
func (Optimized) Clean(ctx context.Context, board robots.Board, seed uint64) (*robots.Simulation, error) {
	f, err := newFloor(board)
	if err != nil {
		return nil, err
	}
	s := &search{ruin: ruin{random: rand.New(rand.NewPCG(seed, 2))}, floor: f, plan: deal(f), tried: map[uint64]bool{}}
	if s.best, err = drive(ctx, f, s.plan, manners{takeOver: true}, math.MaxInt); err != nil {
		return nil, err
	}
	if len(f.dirt) > maxNetworkDirt {
		return s.best, nil
	}
	plain, err := newNetwork(ctx, f)
	if err != nil {
		return nil, err
	}
	cautious, err := plain.cautious(ctx, f)
	if err != nil {
		return nil, err
	}
	s.bound = plain.lowerBound(ctx, f)
	work, rounds := budget(plain.dirt)
	for round := 0; round < rounds && s.best.Ticks() > s.bound; round++ {
		if err := s.anneal(ctx, []*network{cautious, plain}[round%2], work/8*7/rounds, fewerTicks); err != nil {
			return nil, err
		}
	}
	if err := s.anneal(ctx, plain, min(max(work-s.work, work/8), work/4), fewerSteps); err != nil {
		return nil, err
	}
	return s.best, nil
}

// A goal is what a round of annealing is for.
type goal struct {
	sooner    int     // the ticks by which it aims to beat the best so far
	hot, cold float64 // its first and last temperatures, in mean legs
}

var (
	fewerTicks = goal{sooner: 1, hot: 0.6, cold: 0.25}
	fewerSteps = goal{sooner: 0, hot: 0.5, cold: 0.1}
)

const (
	finePeriod = 100 // shakes between adjustments of the fines and the temperature
	driveShare = 8   // at most one part in so many of the work goes on driving
)

// A score is what a run or its routes take. The fewer ticks the better, and then the fewer steps.
type score struct{ ticks, steps int }

func (s score) beats(other score) bool {
	return s.ticks < other.ticks || s.ticks == other.ticks && s.steps < other.steps
}

func scoreOf(s *robots.Simulation) score { return score{s.Ticks(), s.Travelled()} }

type search struct {
	ruin
	floor *floor
	bound int

	best    *robots.Simulation
	plan    [][]int         // the queues that best set out with
	tried   map[uint64]bool // the fingerprints of the routes that were driven
	driving int             // the part of the work that went on that
}

// anneal does a round of work on the best plan so far.
func (s *search) anneal(ctx context.Context, n *network, work int, g goal) error {
	s.routes = newRoutes(n, s.plan)
	draft, drafted, best := s.plan, s.score(), scoreOf(s.best) // the draft is the round's best routes
	began, temperature := s.work, 0.0
	for shakes := 0; s.work < began+work && ctx.Err() == nil; shakes++ {
		if shakes%finePeriod == 0 {
			leg := float64(drafted.steps) / float64(s.dirt)
			temperature = leg * g.hot * math.Pow(g.cold/g.hot, float64(s.work-began)/float64(work))
			s.target = max(min(drafted.ticks, best.ticks)-g.sooner, s.bound)
			s.adjustFines()
		}
		if !s.shake(int(temperature * s.random.ExpFloat64())) {
			continue
		}
		score := s.score()
		s.work += s.robots / 4
		if score.beats(drafted) {
			draft, drafted = s.queues(), score
			s.work += s.dirt / 2
		}
		// Routes are worth driving if they beat the best run, and are nearer to the draft than to it.
		if !score.beats(best) || 2*score.ticks > drafted.ticks+best.ticks || s.driving*driveShare > s.work {
			continue
		}
		s.work += s.dirt / 2
		if hash := s.fingerprint(); !s.tried[hash] {
			s.tried[hash] = true
			if err := s.try(ctx, s.queues(), s.chance(25)); err != nil {
				return err
			}
			if best = scoreOf(s.best); best.ticks == s.bound && g.sooner > 0 {
				return nil
			}
		}
	}
	if err := s.try(ctx, draft, false); err != nil {
		return err
	}
	return s.try(ctx, draft, true)
}

// try drives the queues, and keeps the run if it is the best so far.
func (s *search) try(ctx context.Context, queues [][]int, takeOver bool) error {
	simulation, err := drive(ctx, s.floor, queues, manners{foresight: true, takeOver: takeOver}, s.best.Ticks())
	if _, tooLong := domain.Reason(err); err != nil && !tooLong {
		return err
	}
	work := simulation.Ticks()*(40*len(s.floor.starts)+len(s.floor.dirt)/2) + 4*len(s.floor.points)
	s.work += work
	s.driving += work
	if simulation.DirtLeft() == 0 && scoreOf(simulation).beats(scoreOf(s.best)) {
		s.best, s.plan = simulation, queues
	}
	return nil
}
