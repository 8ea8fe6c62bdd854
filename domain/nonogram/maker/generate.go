package maker

// The generator sketches a picture, retouches its outline where logic stalls
// until the level's logic finishes it, and keeps it if it is rated as asked and
// still looks like shapes. Otherwise it sketches another.

import (
	"context"
	"math/rand/v2"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

// patience is how many sketches fail before the generator asks a little less of them.
const patience = 100

// MaxColours is the most colours that a generated picture may have.
const MaxColours = 8

// colourAttempts is how many sketches fail before the generator gives up on a
// recipe in colour, where it is not known which of the small ones can be met.
const colourAttempts = 100 * patience

// Recipe names one generated picture.
type Recipe struct {
	Width, Height int
	Level         solver.Level // Easy, Medium or Hard
	Seed          uint64
	Colours       int // from 2 to [MaxColours]; 0 or 1 is black and white
}

// Generate returns a picture whose puzzle, [nonogram.FromPicture], has one
// solution and the recipe's level. In colour it holds each of the first so many
// letters. The same recipe gives the same picture. The error is the refusal of a
// recipe that no puzzle is found to fit, or the context's.
func Generate(ctx context.Context, recipe Recipe) (nonogram.Grid, error) {
	if err := recipe.check(); err != nil {
		return nil, err
	}
	r := rand.New(rand.NewPCG(recipe.Seed, uint64(int(recipe.Level[0])<<16|recipe.Width<<8|recipe.Height)))
	for attempt := 0; !recipe.coloured() || attempt < colourAttempts; attempt++ {
		// A grid with little room has few puzzles of a level, so standards fall as attempts fail.
		leniency := attempt / patience
		picture := sketch(r, recipe.Width, recipe.Height, recipe.style(r, attempt))
		if err := retouch(ctx, r, picture, recipe.Level); err != nil {
			return nil, err
		}
		if recipe.coloured() && len(picture.Paints()) < recipe.Colours {
			continue
		}
		// These two faults are found far sooner than a rating.
		if specks(picture) > recipe.Width*recipe.Height/100+leniency || recipe.Level == solver.Hard && yieldsToLines(ctx, picture) {
			continue
		}
		rating, err := solver.Rate(ctx, nonogram.FromPicture(picture))
		if err != nil {
			return nil, err
		}
		if recipe.accepts(rating, leniency) {
			return picture, nil
		}
	}
	return nil, recipe.refuseColours()
}

func (recipe Recipe) coloured() bool { return recipe.Colours > 1 }

func (recipe Recipe) refuseColours() error {
	return domain.Refuse("maker.none_in_colour", "Width", recipe.Width, "Height", recipe.Height, "Number", recipe.Colours)
}

func (recipe Recipe) check() error {
	if err := nonogram.CheckSize(recipe.Width, recipe.Height); err != nil {
		return err
	}
	switch {
	case recipe.Colours < 0 || recipe.Colours > MaxColours:
		return domain.Refuse("maker.colours", "Number", recipe.Colours, "Max", MaxColours)
	case recipe.Colours > recipe.Width*recipe.Height:
		return recipe.refuseColours()
	}
	// Rating every black and white picture of the smaller sizes shows that none has the level.
	short, long := min(recipe.Width, recipe.Height), max(recipe.Width, recipe.Height)
	switch recipe.Level {
	case solver.Easy:
	case solver.Medium:
		if !recipe.coloured() && (short < 2 || long < 5 && short < 4) {
			return domain.Refuse("maker.no_medium", "Width", recipe.Width, "Height", recipe.Height)
		}
	case solver.Hard:
		if !recipe.coloured() && (short < 2 || long < 4) {
			return domain.Refuse("maker.no_hard", "Width", recipe.Width, "Height", recipe.Height)
		}
	default:
		return domain.Refuse("maker.level", "Level", recipe.Level)
	}
	return nil
}

func (recipe Recipe) style(r *rand.Rand, attempt int) style {
	short, long := min(recipe.Width, recipe.Height), max(recipe.Width, recipe.Height)
	s := style{ink: 42 + r.IntN(8), blur: 1 + short*long/200, mirrored: r.IntN(2) == 0}
	switch recipe.Level {
	case solver.Easy:
		s.ink, s.blur = min(s.ink+14+attempt*long/100, 90), 1+min(long*long/200, short*short)
	case solver.Hard:
		s.ink, s.blur = s.ink-8, min(s.blur, long/3+1)
	}
	if attempt > 3*patience && r.IntN(2) == 0 {
		s.blur, s.ink = 0, 25+r.IntN(30)
	}
	if recipe.coloured() {
		s.colours, s.patches, s.common = recipe.Colours, recipe.Colours+long/5, recipe.Colours
		switch recipe.Level {
		case solver.Easy:
			s.patches = recipe.Colours + r.IntN(1+long/10)
		case solver.Hard: // colours give a picture away, so one of them takes ever more of it
			s.patches, s.common = s.patches+recipe.Colours*min(1+attempt/10, 8), 1
		}
	}
	return s
}

// accepts asks more of a puzzle than its level does, to keep the levels well apart.
func (recipe Recipe) accepts(rating solver.Rating, leniency int) bool {
	side := min(recipe.Width, recipe.Height, 30)
	switch {
	case rating.Level != recipe.Level:
		return false
	case rating.Level == solver.Medium:
		return rating.Subtle >= side/3-leniency
	case rating.Level == solver.Hard:
		return rating.Open >= side-leniency
	}
	return true
}

// retouch changes cells on a picture's outline until the level's logic leaves none open.
func retouch(ctx context.Context, r *rand.Rand, picture nonogram.Grid, level solver.Level) error {
	probes := 0
	if level == solver.Hard {
		probes = 500 + picture.Width()*picture.Height()/40
	}
	var changed []domain.Point
	for {
		open, err := leftOpen(ctx, picture, probes)
		if err != nil || len(open) == 0 {
			return err
		}
		r.Shuffle(len(open), func(i, j int) { open[i], open[j] = open[j], open[i] })
		changes := candidates(picture, open, changed)
		for _, change := range changes[:min(len(changes), 1+len(open)/100)] {
			change.apply(picture)
			changed = append(changed, change.At)
		}
	}
}

func yieldsToLines(ctx context.Context, picture nonogram.Grid) bool {
	open, err := leftOpen(ctx, picture, 0)
	return err == nil && len(open) == 0
}

// specks counts the cells that differ from all four of their neighbours.
func specks(picture nonogram.Grid) int {
	count := 0
	for y, row := range picture {
		for x := range row {
			if alikeNeighbours(picture, domain.Point{X: x, Y: y}) == 0 {
				count++
			}
		}
	}
	return count
}
