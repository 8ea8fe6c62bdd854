package maker

// A sketch is a landscape cut at sea level: random heights are blurred into
// hills, sunk towards the frame so that a figure stands in the middle, and the
// highest cells are painted. Some sketches are mirrored, which makes masks and
// creatures of them. In colour, each painted cell then joins the nearest of a few
// random ones, which makes patches. All the arithmetic is in integers, so that a
// seed gives the same picture on every processor.

import (
	"math/rand/v2"
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// style is how a sketch looks.
type style struct {
	ink      int // the percentage of cells that are painted
	blur     int // passes: features grow as its square root
	mirrored bool
	colours  int // 0 for black and white
	patches  int // at least as many as colours
	common   int // how many of the colours have more than one patch
}

func sketch(r *rand.Rand, width, height int, s style) nonogram.Grid {
	heights := hills(r, width, height, s.blur)
	relief := slices.Max(heights) - slices.Min(heights)
	for i := range heights {
		x, y := i%width, i/width
		if s.mirrored && 2*x >= width {
			heights[i] = heights[y*width+width-1-x]
		} else {
			heights[i] -= relief * (offCentre(x, width) + offCentre(y, height)) / 500
		}
	}

	sea := slices.Sorted(slices.Values(heights))[len(heights)*(100-s.ink)/100]
	picture := nonogram.NewGrid(width, height)
	for i, h := range heights {
		if h >= sea {
			picture[i/width][i%width] = nonogram.Painted
		}
	}
	if s.colours > 0 {
		tint(r, picture, s)
	}
	return picture
}

// tint colours a silhouette in patches.
func tint(r *rand.Rand, picture nonogram.Grid, s style) {
	width := picture.Width()
	var centres []domain.Point
	for _, i := range r.Perm(width * picture.Height()) {
		at := domain.Point{X: i % width, Y: i / width}
		if len(centres) < s.patches && picture.At(at).IsPaint() && (!s.mirrored || 2*at.X < width) {
			centres = append(centres, at)
		}
	}
	letters := r.Perm(s.colours)
	for len(letters) < len(centres) {
		letters = append(letters, letters[r.IntN(s.common)])
	}
	for y, row := range picture {
		for x, cell := range row {
			if !cell.IsPaint() {
				continue
			}
			at := domain.Point{X: x, Y: y}
			if s.mirrored {
				at.X = min(x, width-1-x)
			}
			row[x] = nonogram.Letter(letters[nearest(centres, at)])
		}
	}
}

// nearest returns which of some points is closest to another.
func nearest(points []domain.Point, to domain.Point) (best int) {
	distance := func(p domain.Point) int { return (p.X-to.X)*(p.X-to.X) + (p.Y-to.Y)*(p.Y-to.Y) }
	for i, p := range points {
		if distance(p) < distance(points[best]) {
			best = i
		}
	}
	return best
}

// hills returns random heights, in reading order, blurred so many times.
func hills(r *rand.Rand, width, height, passes int) []int {
	heights := make([]int, width*height)
	for i := range heights {
		heights[i] = r.IntN(1<<20) - 1<<19
	}
	for range passes {
		for y := range height {
			blur(heights[y*width:], width, 1)
		}
		for x := range width {
			blur(heights[x:], height, width)
		}
	}
	return heights
}

// blur mixes each of n heights, stride apart, with its two neighbours.
func blur(heights []int, n, stride int) {
	before := 0
	for i := range n {
		here, after := heights[i*stride], 0
		if i+1 < n {
			after = heights[(i+1)*stride]
		}
		heights[i*stride], before = (before+2*here+after)/4, here
	}
}

// offCentre grows from 0 in the middle of a line to nearly 100 at its ends.
func offCentre(i, length int) int {
	d := 2*i + 1 - length
	return 100 * d * d / (length * length)
}
