package maker

// A sketch is a landscape cut at sea level: random heights are blurred into
// hills, sunk towards the frame so that a figure stands in the middle, and the
// highest cells are painted. Some sketches are mirrored, which makes masks and
// creatures of them. All the arithmetic is in integers, so that a seed gives
// the same picture on every processor.

import (
	"math/rand/v2"
	"slices"

	"github.com/grilla/grilla/domain/nonogram"
)

// style is how a sketch looks.
type style struct {
	ink      int // the percentage of cells that are painted
	blur     int // passes: features grow as its square root
	mirrored bool
}

func sketch(r *rand.Rand, width, height int, s style) nonogram.Grid {
	heights := make([]int, width*height)
	for i := range heights {
		heights[i] = r.IntN(1<<20) - 1<<19
	}
	for range s.blur {
		for y := range height {
			blur(heights[y*width:], width, 1)
		}
		for x := range width {
			blur(heights[x:], height, width)
		}
	}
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
	return picture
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
