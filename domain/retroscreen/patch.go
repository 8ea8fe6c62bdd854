package retroscreen

import (
	"image"
	"slices"
)

// charactersPerPiece is how many take the memory of one piece.
const charactersPerPiece = 8

// A patch gives characters to a rectangle of a figure, so a box costs the same whatever its size.
type patch struct {
	area image.Rectangle
	fill glyph    // for every pixel, unless there is text
	text []string // one for each pixel of a patch that is one row high
}

func (p patch) equal(q patch) bool {
	return p.area == q.area && p.fill == q.fill && slices.Equal(p.text, q.text)
}

// glyph returns what the patch shows in one of its columns.
func (p patch) glyph(x int) glyph {
	if p.text != nil {
		return glyph{char: p.text[x-p.area.Min.X]}
	}
	return p.fill
}

// glyphAt returns what one of the figure's pixels shows, before lines are joined.
func (f *Figure) glyphAt(p image.Point) glyph {
	p = p.Sub(f.at)
	for _, patch := range slices.Backward(f.patches) {
		if p.In(patch.area) {
			return patch.glyph(p.X)
		}
	}
	return glyph{}
}

// clipPatches returns the parts of the patches that are in any of some windows, which do not overlap.
func clipPatches(patches []patch, windows ...image.Rectangle) (clipped []patch) {
	for _, p := range patches {
		for _, window := range windows {
			part := patch{area: p.area.Intersect(window), fill: p.fill}
			if part.area.Empty() {
				continue
			}
			if p.text != nil {
				part.text = slices.Clone(p.text[part.area.Min.X-p.area.Min.X:][:part.area.Dx()])
			}
			clipped = append(clipped, part)
		}
	}
	return clipped
}

func cutPatches(patches []patch, hole image.Rectangle) (cut []patch) {
	for _, p := range patches {
		if p.area.Overlaps(hole) {
			cut = append(cut, clipPatches([]patch{p}, rectangle(p.area).without(hole).pieces...)...)
		} else {
			cut = append(cut, p)
		}
	}
	return cut
}

// flattened returns the patches of one figure that looks like all of the screen's.
func (s Screen) flattened() (patches []patch) {
	var under image.Rectangle // around the patches so far
	add := func(p patch, at image.Point) {
		p.area = p.area.Add(at)
		patches, under = append(patches, p), under.Union(p.area)
	}
	for _, f := range s.figures {
		if !f.is(worded) && f.Bounds().Overlaps(under) {
			for piece := range f.Pieces() { // where it shows its symbol, it hides what is under it
				if piece.Overlaps(under) {
					patches = append(patches, patch{area: piece})
				}
			}
		}
		for _, p := range f.patches {
			add(p, f.at)
		}
	}
	if slices.ContainsFunc(s.figures, (*Figure).IsConnector) {
		c := s.paint()
		for _, p := range c.lifted {
			patches = append(patches, patch{area: pixel(p), fill: c.glyphs[c.offset(p)]})
		}
	}
	return patches
}
