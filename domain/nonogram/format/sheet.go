package format

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/plaintext"
)

// Greys of a sheet, from 0 for black. They are multiples of 17, which a PNG of 16 greys holds exactly.
const (
	darkInk  = 0x11
	faintInk = 0x66
	ruleGrey = 0xaa
	bandGrey = 0xee
	paper    = 0xff
)

// A sheet is a puzzle laid out for printing, in pixels. PNG and SVG both draw
// it: its boxes in order, then its crosses and labels.
type sheet struct {
	size    image.Point
	cell    int
	board   image.Rectangle
	boxes   []box
	crosses []image.Rectangle
	labels  []label
}

type box struct {
	image.Rectangle
	grey uint8
}

type label struct {
	text string
	at   image.Point // the middle of its baseline
	size int
	grey uint8
}

func layOut(p nonogram.Puzzle) sheet {
	panels := image.Pt(longest(p.Rows), longest(p.Cols))
	cells := panels.Add(image.Pt(p.Width(), p.Height()))
	s := sheet{cell: min(max(2400/max(cells.X, cells.Y), 14), 48)}
	extent := cells.Mul(s.cell)
	margin := max(40, extent.X/32)
	s.size = image.Pt(max(extent.X+2*margin, 480), margin)

	s.caption(p.Title, margin*3/4, darkInk)
	corner := image.Pt((s.size.X-extent.X)/2, s.size.Y)
	s.board = image.Rectangle{corner.Add(panels.Mul(s.cell)), corner.Add(extent)}
	s.size.Y = s.board.Max.Y + margin
	s.caption(strings.Trim(p.Author+" · "+p.Licence, " ·"), margin*2/5, faintInk)

	s.addClues(p, corner)
	s.addRules(p)
	s.addStart(p.Start)
	return s
}

func longest(clues []nonogram.Clue) int {
	return max(1, len(slices.MaxFunc(clues, func(a, b nonogram.Clue) int { return len(a) - len(b) })))
}

// caption adds a line of text at the foot of the sheet, shrunk and then cut to fit.
func (s *sheet) caption(text string, size int, grey uint8) {
	if text == "" {
		return
	}
	// A letter is taken to be 0.6 of its size wide, and 0.9 of the sheet to be free.
	room := s.size.X * 3 / 2
	size = max(min(size, room/len([]rune(text))), size/2)
	s.labels = append(s.labels, label{plaintext.Shorten(text, room/size), image.Pt(s.size.X/2, s.size.Y+size/2), size, grey})
	s.size.Y += 2 * size
}

// square returns a cell of the board or, for negative coordinates, of a clue panel.
func (s *sheet) square(x, y int) image.Rectangle {
	return image.Rect(x*s.cell, y*s.cell, (x+1)*s.cell, (y+1)*s.cell).Add(s.board.Min)
}

// addClues sets each clue against the board. Every other one is on a band, which leads the eye along it.
func (s *sheet) addClues(p nonogram.Puzzle, corner image.Point) {
	for line := range p.Lines() {
		if line.Index%2 == 0 {
			last := line.At(-1)
			band := s.square(last.X, last.Y)
			if line.Column {
				band.Min.Y = corner.Y
			} else {
				band.Min.X = corner.X
			}
			s.boxes = append(s.boxes, box{band, bandGrey})
		}
		runs := p.Clue(line)
		if len(runs) == 0 {
			runs = nonogram.Clue{0}
		}
		for i, run := range runs {
			at, size := line.At(i-len(runs)), s.cell*3/5
			if run > 99 {
				size = s.cell / 2
			}
			baseline := s.square(at.X, at.Y).Min.Add(image.Pt(s.cell/2, s.cell/2+size*3/8))
			s.labels = append(s.labels, label{strconv.Itoa(run), baseline, size, darkInk})
		}
	}
}

// addRules draws the thin rules, and over them a thick one at every fifth cell and each edge.
func (s *sheet) addRules(p nonogram.Puzzle) {
	thin, thick := 1, 2+s.cell/40
	for _, width := range []int{thin, thick} {
		rule := func(index, last int, r image.Rectangle) {
			r.Max = r.Max.Add(image.Pt(width, width))
			r = r.Sub(image.Pt(width/2, width/2))
			if width == thin {
				s.boxes = append(s.boxes, box{r, ruleGrey})
			} else if index%5 == 0 || index == last {
				s.boxes = append(s.boxes, box{r, darkInk})
			}
		}
		for x := range p.Width() + 1 {
			rule(x, p.Width(), image.Rectangle{s.square(x, 0).Min, s.square(x, p.Height()).Min})
		}
		for y := range p.Height() + 1 {
			rule(y, p.Height(), image.Rectangle{s.square(0, y).Min, s.square(p.Width(), y).Min})
		}
	}
}

func (s *sheet) addStart(start nonogram.Grid) {
	for y, row := range start {
		for x, cell := range row {
			inside := s.square(x, y)
			inside.Min = inside.Min.Add(image.Pt(1, 1))
			switch cell {
			case nonogram.Painted:
				s.boxes = append(s.boxes, box{inside.Inset(s.cell / 12), darkInk})
			case nonogram.Crossed:
				s.crosses = append(s.crosses, inside.Inset(s.cell/4))
			}
		}
	}
}

// stroke is the width of a cross's lines.
func (s *sheet) stroke() int { return 1 + s.cell/24 }
