package retroscreen

import (
	"image"
	"math/bits"
	"slices"
	"strings"
)

// Cell is what one pixel of a screen shows.
type Cell struct {
	Figure  *Figure // nil if the pixel is empty
	Text    string  // a space if it is empty, and nothing in the second half of a wide character
	Unicode string  // Text, with ASCII outlines and connectors in box-drawing characters
}

// Cells returns what the screen shows, a slice for each row.
func (s Screen) Cells() [][]Cell {
	c := s.paint()
	cells := make([]Cell, len(c.owners))
	for i := range cells {
		cells[i] = Cell{c.owner(i), c.character(i, false), c.character(i, true)}
	}
	return slices.Collect(slices.Chunk(cells, s.width))
}

// canvas is a painted screen.
type canvas struct {
	Screen
	owners []uint16 // of each pixel, the depth of the figure that it shows, plus one
	glyphs []glyph  // nil unless the screen is lettered
	lifted []image.Point
}

func (c *canvas) offset(p image.Point) int { return p.Y*c.width + p.X }

func (c *canvas) owner(i int) *Figure {
	if c.owners[i] == 0 {
		return nil
	}
	return c.figures[c.owners[i]-1]
}

// columns is a set of the screen's columns.
type columns [(MaxWidth + 63) / 64]uint64

func (c *columns) add(left, right int) {
	for left < right {
		word, bit := left/64, left%64
		n := min(right-left, 64-bit)
		c[word] |= ^uint64(0) >> (64 - n) << bit
		left += n
	}
}

// paint goes from the top figure down and remembers what is covered, so that each pixel is written once however many figures lie on it.
func (s Screen) paint() *canvas {
	c := &canvas{Screen: s, owners: make([]uint16, s.width*s.height)}
	covered := make([]columns, s.height)
	for depth, f := range slices.Backward(s.figures) {
		first, end := f.shape.within(-f.at.Y, s.height-f.at.Y)
		for band, rest := firstBand(f.shape.pieces[first:end]); len(band) > 0; band, rest = firstBand(rest) {
			var filled columns
			for _, p := range band {
				filled.add(max(p.Min.X+f.at.X, 0), min(p.Max.X+f.at.X, s.width))
			}
			for y := max(band[0].Min.Y+f.at.Y, 0); y < min(band[0].Max.Y+f.at.Y, s.height); y++ {
				for i, word := range filled {
					for seen := word &^ covered[y][i]; seen != 0; seen &= seen - 1 {
						c.owners[y*s.width+i*64+bits.TrailingZeros64(seen)] = uint16(depth + 1)
					}
					covered[y][i] |= word
				}
			}
		}
	}
	if s.lettered() {
		c.letter(covered)
		c.lift()
	}
	return c
}

// lettered reports whether any figure has characters of its own.
func (s Screen) lettered() bool {
	return slices.ContainsFunc(s.figures, func(f *Figure) bool { return len(f.patches) > 0 })
}

// letter gives each pixel the glyph of its figure's top patch there.
func (c *canvas) letter(covered []columns) {
	c.glyphs = make([]glyph, len(c.owners))
	for depth, f := range c.figures {
		rows := f.Bounds().Intersect(c.bounds())
		clear(covered[rows.Min.Y:rows.Max.Y])
		for _, p := range slices.Backward(f.patches) {
			area := p.area.Add(f.at).Intersect(rows)
			var filled columns
			filled.add(area.Min.X, area.Max.X)
			for y := area.Min.Y; y < area.Max.Y; y++ {
				for i, word := range filled {
					for seen := word &^ covered[y][i]; seen != 0; seen &= seen - 1 {
						x := i*64 + bits.TrailingZeros64(seen)
						if at := y*c.width + x; int(c.owners[at]) == depth+1 {
							c.glyphs[at] = p.glyph(x - f.at.X)
						}
					}
					covered[y][i] |= word
				}
			}
		}
	}
}

// lift shows what a connector must not hide, even where no route could avoid it: the
// letters of a word, a line that passes through the gap between two dashes, the bend at which another leaves a shared trunk, and any head.
func (c *canvas) lift() {
	for depth, f := range c.figures {
		if f.is(connector) && f.gapped() {
			c.liftThroughGaps(depth)
		}
	}
	for depth, f := range c.figures {
		for _, p := range f.patches {
			for x := 0; x < len(p.text) && f.is(worded); x++ {
				if at := p.area.Min.Add(f.at).Add(image.Pt(x, 0)); p.text[x] != " " && c.yieldsAt(at, depth) && !c.buried(at, depth) {
					c.show(at, depth)
				}
			}
		}
	}
	for depth, f := range c.figures {
		for i := 1; i < len(f.corners)-1; i++ {
			if at := f.corners[i].Add(f.at); c.yieldsAt(at, depth) && c.glyphs[c.offset(at)].joins.straight() && !c.buried(at, depth) {
				c.show(at, depth)
			}
		}
	}
	for depth, f := range c.figures {
		for end := range 2 {
			if f.hasHead(end) && f.tip(end).In(c.bounds()) {
				if top := c.owner(c.offset(f.tip(end))); top != nil && top.is(connector) {
					c.show(f.tip(end), depth)
				}
			}
		}
	}
}

func (c *canvas) liftThroughGaps(depth int) {
	f := c.figures[depth]
	var under []int
	for i, g := range c.figures[:depth] {
		if g.Bounds().Overlaps(f.Bounds()) {
			under = append(under, i)
		}
	}
	for _, p := range f.patches {
		if at := p.area.Min.Add(f.at); p.fill.char == " " && at.In(c.bounds()) && c.owner(c.offset(at)) == f {
			for _, i := range slices.Backward(under) {
				if g := c.figures[i]; g.touches(pixel(at)) {
					if g.glyphAt(at).char != " " {
						c.show(at, i)
					}
					break
				}
			}
		}
	}
}

// yieldsAt reports whether a pixel shows the line of a yielding connector that is above some depth.
func (c *canvas) yieldsAt(p image.Point, depth int) bool {
	if !p.In(c.bounds()) {
		return false
	}
	i := c.offset(p)
	return int(c.owners[i]) > depth+1 && c.owner(i).yields && c.glyphs[i].joins != 0 && c.glyphs[i].joins&arrowhead == 0
}

// buried reports whether a pixel of a figure is under one that is not a connector.
func (c *canvas) buried(p image.Point, depth int) bool {
	return slices.ContainsFunc(c.figures[depth+1:], func(f *Figure) bool { return !f.is(connector) && f.touches(pixel(p)) })
}

func (c *canvas) show(p image.Point, depth int) {
	if g := c.figures[depth].glyphAt(p); g.char != "" {
		c.owners[c.offset(p)], c.glyphs[c.offset(p)] = uint16(depth+1), g
		c.lifted = append(c.lifted, p)
	}
}

// character returns what a pixel shows. Box-drawing lines join those that
// reach them. If boxDrawing is set, ASCII lines become such lines too.
func (c *canvas) character(i int, boxDrawing bool) string {
	switch {
	case c.owners[i] == 0:
		return " "
	case c.glyphs == nil || c.glyphs[i].char == "":
		return c.owner(i).mark()
	}
	g, at := c.glyphs[i], image.Pt(i%c.width, i/c.width)
	switch {
	case g.joins == 0:
		return c.wholeCharacter(i, at.X)
	case g.kept || g.styled(boxDrawing) == ascii:
		return g.char
	case g.joins&arrowhead != 0 && roundHeads[g.char] != "":
		return roundHeads[g.char]
	}
	style := g.styled(boxDrawing)
	for _, side := range sides {
		if next := at.Add(side.step()); g.joins&arrowhead == 0 && next.In(c.bounds()) {
			if other := c.glyphs[c.offset(next)]; other.joins&side.reversed() != 0 && style.meets(other.styled(boxDrawing)) {
				g.joins |= side
			}
		}
	}
	if isASCII(g.char) && isOneOf(g.char, ".,'`/\\") && !g.joins.straight() {
		style = round
	}
	if g.dashed && g.joins.straight() {
		return styles[style].dashes[axisOf(g.joins)]
	}
	return style.line(g.joins).char
}

// wholeCharacter shows a space for half of a wide character whose other half is covered or cut off.
func (c *canvas) wholeCharacter(i, x int) string {
	switch char := c.glyphs[i].char; {
	case char == secondHalf && x > 0 && c.owners[i-1] == c.owners[i] && isWide(c.glyphs[i-1].char):
		return ""
	case char == secondHalf, isWide(char) && (x == c.width-1 || c.owners[i+1] != c.owners[i] || c.glyphs[i+1].char != secondHalf):
		return " "
	default:
		return char
	}
}

// text returns what the canvas shows, with a newline after each row.
func (c *canvas) text(empty byte, boxDrawing bool) string {
	var text strings.Builder
	text.Grow(len(c.owners) + c.height)
	for y := range c.height {
		for i := y * c.width; i < (y+1)*c.width; i++ {
			if c.owners[i] == 0 {
				text.WriteByte(empty)
			} else {
				text.WriteString(c.character(i, boxDrawing))
			}
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// marks is text for the figures' symbols alone.
func (c *canvas) marks() string {
	marks := []byte{Empty}
	for _, f := range c.figures {
		marks = append(marks, f.mark()[0])
	}
	text := make([]byte, 0, len(c.owners)+c.height)
	for row := range slices.Chunk(c.owners, c.width) {
		for _, owner := range row {
			text = append(text, marks[owner])
		}
		text = append(text, '\n')
	}
	return string(text)
}
