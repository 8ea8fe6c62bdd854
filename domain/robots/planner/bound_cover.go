package planner

// Tours that share out the dirt, one to each robot, collect exactly the prizes.
// So between them they fall short of the robots' richest by exactly the surplus.
// When that is small, few tours can take part. They are listed, and tried in
// every combination, always going on from the dirt that the fewest can clean.

import (
	"cmp"
	"slices"
)

const (
	coverWork     = 12_000_000 // legs and tours looked at
	maxCandidates = 50_000
)

type candidate struct {
	tour      set
	robot     int32
	shortfall int32 // from the robot's richest
}

// refute reports whether it has proved that no routes of at most that many ticks clean all the dirt.
func (s *tourSearch) refute(ticks int) bool {
	surplus, ok := s.trueSurplus(ticks, make([]int, s.dirt))
	if !ok || surplus < 0 {
		return ok
	}
	s.limit = s.work + coverWork
	if surplus > 2*meanPrize { // then the search is either small or hopeless
		s.limit = s.work + coverWork/10
	}
	var candidates []candidate
	for robot, best := range s.best {
		most, listed := s.prizeOf(best), map[set]bool{}
		if !s.eachTour(robot, ticks, most-int32(surplus), func(tour set, prize int32) {
			if len(candidates) == maxCandidates {
				s.limit = 0
			} else if !listed[tour] {
				listed[tour], candidates = true, append(candidates, candidate{tour, int32(robot), most - prize})
			}
		}) {
			return false
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.shortfall, b.shortfall) })
	return !s.mayCover(candidates, set{}, s.robots, int32(surplus))
}

// mayCover reports whether so many robots may clean the rest of the dirt within
// the surplus, by candidates that are in order of shortfall. Out of work, it says they may.
func (s *tourSearch) mayCover(candidates []candidate, cleaned set, robots int, surplus int32) bool {
	if s.work > s.limit {
		return true
	}
	candidates, ok := s.affordable(candidates, robots, surplus)
	if !ok {
		return false
	}
	dirt := s.scarcest(candidates, cleaned)
	if dirt == none {
		return true
	}
	var rest []candidate
	for _, chosen := range candidates {
		if !chosen.tour.has(dirt) {
			continue
		}
		rest = rest[:0]
		left := surplus - chosen.shortfall
		for _, c := range candidates {
			if s.work++; c.shortfall > left {
				break
			}
			if !c.tour.meets(chosen.tour) && c.robot != chosen.robot {
				rest = append(rest, c)
			}
		}
		if s.mayCover(rest, cleaned.with(chosen.tour), robots-1, left) {
			return true
		}
	}
	return false
}

// affordable drops the candidates that would leave the other robots too little
// of the surplus, and reports whether every robot has one left.
func (s *tourSearch) affordable(candidates []candidate, robots int, surplus int32) ([]candidate, bool) {
	least := s.shortfalls
	for robot := range least {
		least[robot] = none
	}
	for _, c := range candidates {
		if least[c.robot] == none {
			least[c.robot], surplus = c.shortfall, surplus-c.shortfall
			robots--
		}
	}
	s.work += len(least) + len(candidates)
	if robots > 0 || surplus < 0 {
		return nil, false
	}
	return slices.DeleteFunc(candidates, func(c candidate) bool { return c.shortfall-least[c.robot] > surplus }), true
}

// scarcest returns the dirt still to be cleaned that is in the fewest candidates, or none if all is clean.
func (s *tourSearch) scarcest(candidates []candidate, cleaned set) int {
	var counts [maxTourDirt]int32
	for _, c := range candidates {
		for dirt := range c.tour.all {
			counts[dirt]++
		}
	}
	s.work += 4*len(candidates) + s.dirt/2
	scarcest := none
	for dirt := range s.dirt {
		if !cleaned.has(dirt) && (scarcest == none || counts[dirt] < counts[scarcest]) {
			scarcest = dirt
		}
	}
	return scarcest
}
