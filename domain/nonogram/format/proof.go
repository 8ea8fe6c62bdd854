package format

// A reader that guesses must prove its guess, as a wrong puzzle is worse than none. A reading
// is sound if its clues fit their lines and the rows paint as many cells as the columns.

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

func flawed(p nonogram.Puzzle) bool {
	_, is := p.Flaw()
	return is
}

func fits(p nonogram.Puzzle) bool {
	flaw, _ := p.Flaw()
	return flaw.Key != "nonogram.clue_overflows"
}

// contradictory reports whether line logic refutes a puzzle. It catches most readings whose sums agree only by chance.
// It takes milliseconds on the largest puzzle, and is asked only about a file's first.
func contradictory(p nonogram.Puzzle) bool {
	_, err := solver.Deduce(context.Background(), p, solver.ByLine)
	return errors.Is(err, solver.ErrContradiction)
}

// pairings returns a puzzle for each reading of the rows with each of the columns, the likeliest first.
func pairings(rows, cols list) (puzzles []nonogram.Puzzle) {
	for _, r := range rows.readings {
		for _, c := range cols.readings {
			puzzles = append(puzzles, nonogram.Puzzle{Rows: r, Cols: c})
		}
	}
	return puzzles
}

// choose returns the one sound reading of two lists. If there is none, it returns the likeliest.
func choose(rows, cols list) (nonogram.Puzzle, error) {
	if err := cmp.Or(rows.err, cols.err); err != nil {
		return nonogram.Puzzle{}, err
	}
	all := pairings(rows, cols)
	sound := soundOnes(all)
	switch {
	case len(sound) == 0:
		return all[0], nil
	case len(sound) == 1:
		return sound[0], nil
	case sameSide(sound[0].Rows, sound[1].Rows):
		return nonogram.Puzzle{}, ambiguous(sound[0], sound[1], cols.doubt)
	}
	return nonogram.Puzzle{}, ambiguous(sound[0], sound[1], rows.doubt)
}

// soundOnes returns the different puzzles among some readings that are sound.
func soundOnes(readings []nonogram.Puzzle) (sound []nonogram.Puzzle) {
	for _, p := range readings {
		if !flawed(p) && !slices.ContainsFunc(sound, func(other nonogram.Puzzle) bool { return sameClues(p, other) }) {
			sound = append(sound, p)
		}
	}
	return sound
}

func sameSide(a, b []nonogram.Clue) bool { return slices.EqualFunc(a, b, slices.Equal) }

func ambiguous(a, b nonogram.Puzzle, doubt domain.Message) error {
	return domain.Refuse("format.ambiguous", "Width", a.Width(), "Height", a.Height(), "OtherWidth", b.Width(), "OtherHeight", b.Height(), "Cause", doubt)
}

func isAmbiguous(err error) bool { return reason(err).Key == "format.ambiguous" }

// proveNamed returns the sound reading of two named lists. Sums that differ are taken
// for the author's slip only if the clues fit and neither list leaves any doubt.
func proveNamed(rows, cols list, c *collection) (nonogram.Puzzle, error) {
	p, err := choose(rows, cols)
	if err = cmp.Or(err, p.Validate()); err != nil {
		return p, err
	}
	if p, err = withoutCounts(p, c); err != nil {
		return p, err
	}
	flaw, flawed := p.Flaw()
	if !flawed || fits(p) && rows.certain() && cols.certain() {
		return p, nil
	}
	return p, domain.Refuse("format.named_flaw", "Width", p.Width(), "Height", p.Height(), "First", rows.at.number, "Second", cols.at.number, "Cause", flaw)
}

// withoutCounts drops the numbers that many programs write among the clues to count them, if only that makes a sound puzzle.
func withoutCounts(p nonogram.Puzzle, c *collection) (nonogram.Puzzle, error) {
	for _, count := range []struct {
		drop   func([]nonogram.Clue) []nonogram.Clue
		notice string
	}{
		{dropBlockCounts, "format.block_counts"}, {dropLineNumbers, "format.line_numbers"}, {dropClueCount, "format.clue_counts"},
	} {
		other := nonogram.Puzzle{Rows: count.drop(p.Rows), Cols: count.drop(p.Cols)}
		switch {
		case !hasBlocks(other.Rows, 1) || flawed(other):
		case flawed(p) || len(c.Puzzles) == 0 && contradictory(p) && !contradictory(other):
			c.notice(domain.Say(count.notice))
			return other, nil
		case count.notice == "format.block_counts" && hasBlocks(other.Rows, 2): // too regular to be chance
			return p, ambiguous(p, other, domain.Say("format.doubt_counts"))
		}
	}
	return p, nil
}

func hasBlocks(clues []nonogram.Clue, least int) bool {
	return slices.ContainsFunc(clues, func(clue nonogram.Clue) bool { return len(clue) >= least })
}

func dropBlockCounts(clues []nonogram.Clue) []nonogram.Clue {
	return dropFirsts(clues, func(i int) int { return len(clues[i]) - 1 })
}

func dropLineNumbers(clues []nonogram.Clue) []nonogram.Clue {
	return dropFirsts(clues, func(i int) int { return i + 1 })
}

// dropFirsts returns the clues without their first numbers, or nil unless each is the one that is wanted there.
func dropFirsts(clues []nonogram.Clue, want func(i int) int) (rest []nonogram.Clue) {
	for i, clue := range clues {
		if len(clue) == 0 && want(i) > 0 || len(clue) > 0 && clue[0] != want(i) {
			return nil
		}
		rest = append(rest, clue[min(1, len(clue)):])
	}
	return rest
}

func dropClueCount(clues []nonogram.Clue) []nonogram.Clue {
	if len(clues) == 0 || !slices.Equal(clues[0], nonogram.Clue{len(clues) - 1}) {
		return nil
	}
	return clues[1:]
}

// confirm checks a file of bare numbers that only its shape gave to a format, as other programs' files have such shapes too.
func confirm(doc document, read File) (File, error) {
	c := collection{File: File{Notices: read.Notices}}
	p, err := withoutCounts(read.Puzzles[0], &c)
	if flaw, is := p.Flaw(); err == nil && is {
		if typed, err := readAsTyped(doc, nil); err == nil || isAmbiguous(err) {
			return typed, err
		}
		if !fits(p) {
			err = domain.Refuse("format.unnamed_flaw", "Cause", flaw)
		}
	}
	if err := c.add(p, err); err != nil {
		return File{}, err
	}
	return c.File, nil
}
