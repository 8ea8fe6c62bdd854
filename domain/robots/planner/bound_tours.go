package planner

// A true route collects no prize twice. The table of hauls bounds what the rest
// of a route can collect, so a depth-first search soon finds a robot's richest
// true route, or all that come near it. Prizes that are moved to suit true
// routes leave a smaller surplus than those that suit the table's.

import "math/bits"

const (
	maxTourDirt = 128     // what a set holds, which is more than any plain board has
	tourWork    = 400_000 // for one round of moving the prizes
	visitBits   = 13
)

// A set is of dirt.
type set struct{ low, high uint64 }

func setOf(dirt int) set { return set{1 << dirt, 1 << uint(dirt-64)} }

func (s set) with(other set) set { return set{s.low | other.low, s.high | other.high} }

func (s set) meets(other set) bool { return s.low&other.low|s.high&other.high != 0 }

func (s set) has(dirt int) bool { return s.meets(setOf(dirt)) }

func (s set) all(yield func(dirt int) bool) {
	for i, word := range [...]uint64{s.low, s.high} {
		for ; word != 0; word &= word - 1 {
			if !yield(64*i + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// tourSearch finds true routes. It knows each as a tour: the dirt that it cleans, in no order.
type tourSearch struct {
	*prizeHunt
	known      [][]set // by robot: tours that were once its richest, and so are a head start
	best       []set   // by robot: its richest
	shortfalls []int32 // scratch, by robot

	// Of the walk in hand.
	least  int32 // the prize that a tour must reach
	found  func(tour set, prize int32)
	limit  int // of work
	walk   int32
	visits [1 << visitBits]visit
}

// A visit spares a walk from going on again where it came by the same dirt in another order.
type visit struct {
	tour              set
	walk, stop, ticks int32
}

func newTourSearch(h *prizeHunt) *tourSearch {
	return &tourSearch{prizeHunt: h, known: make([][]set, h.robots), best: make([]set, h.robots), shortfalls: make([]int32, h.robots)}
}

func (s *tourSearch) prizeOf(tour set) (prize int32) {
	for dirt := range tour.all {
		prize += s.prizes[dirt]
	}
	return prize
}

// trueSurplus is an [appraisal] of true routes. The ticks must never fall from one call to the next.
func (s *tourSearch) trueSurplus(ticks int, missed []int) (surplus int, ok bool) {
	s.fillHauls(ticks)
	s.limit, surplus = s.work+tourWork, -s.total
	for dirt := range missed {
		missed[dirt] = 1
	}
	for robot, known := range s.known {
		best, most := set{}, int32(0)
		for _, tour := range known {
			if prize := s.prizeOf(tour); prize > most {
				best, most = tour, prize
			}
		}
		s.work += 2 * len(known)
		before := most
		if !s.eachTour(robot, ticks, most+1, func(tour set, prize int32) { best, most, s.least = tour, prize, prize+1 }) {
			return 0, false
		}
		if most > before {
			s.known[robot] = append(known, best)
		}
		s.best[robot], surplus = best, surplus+int(most)
		for dirt := range best.all {
			missed[dirt]--
		}
	}
	return surplus, true
}

// eachTour finds a robot's tours of at most so many ticks that collect at least
// a prize, some more than once. It reports whether it got through within the limit of work.
func (s *tourSearch) eachTour(robot, ticks int, least int32, found func(tour set, prize int32)) bool {
	s.walk++
	s.least, s.found = least, found
	s.extend(s.start(robot), ticks, set{}, 0)
	return s.work <= s.limit
}

func (s *tourSearch) extend(stop, ticks int, tour set, prize int32) {
	v := &s.visits[(tour.low*0x9e3779b97f4a7c15^tour.high+uint64(stop))*0xff51afd7ed558ccd>>(64-visitBits)]
	if v.walk == s.walk && v.tour == tour && int(v.stop) == stop && int(v.ticks) >= ticks || s.work > s.limit {
		return
	}
	*v = visit{tour, s.walk, int32(stop), int32(ticks)}
	if prize >= s.least {
		s.found(tour, prize)
	}
	s.work += 4
	for _, leg := range s.legs[stop] {
		s.work++
		left, needed := ticks-int(leg.ticks), s.least-prize
		if left < 0 || s.richest[left] < needed {
			break
		}
		dirt := int(leg.to)
		haul := &s.hauls[left*s.dirt+dirt]
		if haul.best < needed || tour.has(dirt) || haul.second < needed && haul.next != none && tour.has(int(haul.next)) {
			continue
		}
		s.extend(dirt, left, tour.with(setOf(dirt)), prize+s.prizes[dirt])
	}
}
