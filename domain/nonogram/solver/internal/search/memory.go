package search

// The model's size is fixed by the puzzle, and the largest in black and white
// takes under two thirds of the tuned plan's memory. Pricing and the learned
// clauses each keep to a share, and a turn ends before its trail could pass the bound.

// The parts of the plan's memory, as divisors.
const (
	marketShare = 8
	clauseShare = 8
)

// What the search holds, in bytes.
const (
	bytesPerFact    = 36 // two literals with their values, steps and lists, and a place in the order
	bytesPerCell    = 40 // its crossings, options and place in the ladder
	bytesPerBelief  = 48 // for each literal about a cell, with its place in the analysis
	bytesPerStep    = 32
	bytesPerList    = 56 // a list of watchers, at its smallest
	bytesPerLiteral = 8  // of a learned clause, with a share of its watchers
)

func (s *search) memory() int {
	return bytesPerFact*s.facts() + bytesPerCell*int(s.area) + bytesPerBelief*int(s.cells) + bytesPerStep*cap(s.trail) + s.clauses.memory()
}

func (c *clauses) memory() int { return bytesPerLiteral*len(c.store) + bytesPerList*len(c.lists) }

// crowded reports whether the learned clauses have outgrown their share.
func (s *search) crowded() bool { return s.clauses.memory() > s.plan.Memory/clauseShare }

// tooDeep reports whether there would be no room to move the trail to a larger array.
func (s *search) tooDeep() bool { return s.memory()+bytesPerStep*len(s.trail)*3/2 > s.plan.Memory }
