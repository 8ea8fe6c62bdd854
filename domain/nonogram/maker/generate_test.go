package maker_test

import (
	"context"
	"errors"
	"testing"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

var levels = []solver.Level{solver.Easy, solver.Medium, solver.Hard}

func generated(t testing.TB, width, height int, level solver.Level, seed int) nonogram.Grid {
	t.Helper()
	picture, err := maker.Generate(t.Context(), maker.Recipe{Width: width, Height: height, Level: level, Seed: uint64(seed)})
	if err != nil || picture.Width() != width || picture.Height() != height {
		t.Fatalf("%d×%d %s, seed %d: %q, %v", width, height, level, seed, picture.Strings(), err)
	}
	return picture
}

func rated(t testing.TB, picture nonogram.Grid) solver.Rating {
	t.Helper()
	rating, err := solver.Rate(t.Context(), nonogram.FromPicture(picture))
	if err != nil {
		t.Fatal(err)
	}
	return rating
}

func TestGeneratedPuzzlesAreUniqueAndSolvedByHints(t *testing.T) {
	for seed, size := range [][2]int{{4, 4}, {2, 5}, {5, 5}, {10, 10}, {7, 13}, {15, 15}, {20, 8}, {30, 30}, {65, 3}} {
		for _, level := range levels {
			picture := generated(t, size[0], size[1], level, seed)
			result := solver.Solve(t.Context(), nonogram.FromPicture(picture))
			if result.Verdict != solver.Unique || result.Logic == solver.BySearch || (result.Logic == solver.ByProbe) != (level == solver.Hard) {
				t.Errorf("%v %s is %s by %s", size, level, result.Verdict, result.Logic)
			}
			followHints(t, picture, checkTold(t))
		}
	}
}

func TestMediumHasMoreAndHarderStepsThanEasy(t *testing.T) {
	var easySteps, mediumSteps int
	for seed := range 20 {
		easy, medium := rated(t, generated(t, 15, 15, solver.Easy, seed)), rated(t, generated(t, 15, 15, solver.Medium, seed))
		easySteps, mediumSteps = easySteps+easy.Steps, mediumSteps+medium.Steps
		if easy.Subtle != 0 || medium.Subtle < 5 {
			t.Errorf("seed %d: easy is %+v, and medium %+v", seed, easy, medium)
		}
	}
	if 3*mediumSteps < 4*easySteps {
		t.Errorf("medium took %d steps, and easy %d", mediumSteps, easySteps)
	}
}

func TestGeneratedPicturesAreShapesNotNoise(t *testing.T) {
	for _, level := range levels {
		for seed := range 10 {
			p, runs, painted := nonogram.FromPicture(generated(t, 20, 20, level, seed)), 0, 0
			for line := range p.Lines() {
				runs, painted = runs+len(p.Clue(line)), painted+p.Clue(line).Sum()
			}
			// Noise with the same ink starts a run wherever a painted cell follows a blank one.
			noiseRuns := painted * (800 - painted) / 800
			if 3*runs > 2*noiseRuns || painted < 200 || painted > 600 {
				t.Errorf("%s, seed %d: %d runs where noise has %d, and %d cells painted", level, seed, runs, noiseRuns, painted/2)
			}
		}
	}
}

func TestALevelIsRefusedOnlyWhereNoPuzzleHasIt(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {1, 9}, {2, 2}, {3, 2}, {2, 4}, {3, 3}, {4, 3}, {5, 2}} {
		width, height := size[0], size[1]
		exists := map[solver.Level]bool{}
		for bits := range 1 << (width * height) {
			picture := nonogram.NewGrid(width, height)
			for i := range width * height {
				picture[i/width][i%width] = nonogram.Cell(bits >> i & 1)
			}
			exists[rated(t, picture).Level] = true
		}
		for _, level := range levels {
			_, err := maker.Generate(t.Context(), maker.Recipe{Width: width, Height: height, Level: level})
			if exists[level] != (err == nil) || err != nil && refusalKey(err) != "maker.no_"+string(level) {
				t.Errorf("%v %s: exists is %t, and got %v", size, level, exists[level], err)
			}
		}
	}
}

func TestGenerateStops(t *testing.T) {
	if _, err := maker.Generate(t.Context(), maker.Recipe{Width: 5, Height: 5}); refusalKey(err) != "maker.level" {
		t.Errorf("with no level: %v", err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := maker.Generate(ended, maker.Recipe{Width: 5, Height: 5, Level: solver.Hard}); !errors.Is(err, context.Canceled) {
		t.Errorf("once cancelled: %v", err)
	}
}
