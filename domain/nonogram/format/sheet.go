package format

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/plaintext"
)

// A tone is an index into a sheet's palette. That starts with 16 greys, from black to white. Then each of a
// puzzle's colours has a ramp, from itself to the black or white of the text on it.
type tone = uint8

const (
	darkInk  tone = 1
	faintInk tone = 6
	ruleGrey tone = 10
	bandGrey tone = 14
	paper    tone = 15

	rampSteps = 8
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
	palette []nonogram.RGB
	ramps   map[nonogram.Cell]tone // where each colour's starts
}

type box struct {
	image.Rectangle
	tone tone
}

type label struct {
	text string
	at   image.Point // the middle of its baseline
	size int
	tone tone
}

func layOut(p nonogram.Puzzle) sheet {
	panels := image.Pt(longest(p.Rows), longest(p.Cols))
	cells := panels.Add(image.Pt(p.Width(), p.Height()))
	s := sheet{cell: min(max(2400/max(cells.X, cells.Y), 14), 48)}
	extent := cells.Mul(s.cell)
	margin := max(40, extent.X/32)
	s.size = image.Pt(max(extent.X+2*margin, 480), margin)

	s.mix(p.Colours)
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

func (s *sheet) mix(colours nonogram.Palette) {
	for grey := range paper + 1 {
		s.palette = append(s.palette, nonogram.RGB{R: 17 * grey, G: 17 * grey, B: 17 * grey})
	}
	s.ramps = map[nonogram.Cell]tone{}
	next := paper + 1
	for _, paint := range colours.Paints() {
		from, to := colours[paint], colours[paint].Ink()
		for step := range rampSteps + 1 {
			part := func(from, to uint8) uint8 { return blend(from, to, 255*step/rampSteps) }
			s.palette = append(s.palette, nonogram.RGB{R: part(from.R, to.R), G: part(from.G, to.G), B: part(from.B, to.B)})
		}
		s.ramps[paint], next = next, next+rampSteps+1
	}
}

// blend returns the value that is so many 255ths of the way from one to another.
func blend(from, to uint8, share int) uint8 {
	return uint8((int(to)*share + int(from)*(255-share) + 127) / 255)
}

func longest(clues []nonogram.Clue) int {
	return max(1, len(slices.MaxFunc(clues, func(a, b nonogram.Clue) int { return len(a) - len(b) })))
}

// caption adds a line of text at the foot of the sheet, shrunk and then cut to fit.
func (s *sheet) caption(text string, size int, grey tone) {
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
		blocks := p.Blocks(line)
		if len(blocks) == 0 {
			blocks = nonogram.Blocks{{}}
		}
		for i, block := range blocks {
			at := line.At(i - len(blocks))
			s.addNumber(s.square(at.X, at.Y), block)
		}
	}
}

// addNumber sets a colour's number on that colour and above its letter, which tells colours apart on a grey printer.
func (s *sheet) addNumber(square image.Rectangle, block nonogram.Block) {
	size, middle, ink := s.cell*3/5, s.cell/2, darkInk
	if block.Length > 99 || block.Paint.IsLetter() {
		size = s.cell / 2
	}
	if block.Paint.IsLetter() {
		middle, ink = s.cell*7/20, s.addSwatch(square.Inset(1), block.Paint)
		s.labels = append(s.labels, label{strings.ToUpper(block.Paint.String()), square.Min.Add(image.Pt(s.cell/2, s.cell*7/8)), s.cell * 7 / 20, ink})
	}
	s.labels = append(s.labels, label{strconv.Itoa(block.Length), square.Min.Add(image.Pt(s.cell/2, middle+size*3/8)), size, ink})
}

// addSwatch outlines a colour, as it may be as white as the paper. It returns the tone for text on it.
func (s *sheet) addSwatch(area image.Rectangle, paint nonogram.Cell) tone {
	s.boxes = append(s.boxes, box{area, faintInk}, box{area.Inset(1), s.ramps[paint]})
	return s.ramps[paint] + rampSteps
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
			switch {
			case cell.IsLetter():
				ink, size := s.addSwatch(inside.Inset(s.cell/12), cell), s.cell/2
				s.labels = append(s.labels, label{strings.ToUpper(cell.String()), inside.Min.Add(image.Pt(s.cell/2, s.cell/2+size*3/8)), size, ink})
			case cell == nonogram.Painted:
				s.boxes = append(s.boxes, box{inside.Inset(s.cell / 12), darkInk})
			case cell == nonogram.Crossed:
				s.crosses = append(s.crosses, inside.Inset(s.cell/4))
			}
		}
	}
}

// stroke is the width of a cross's lines.
func (s *sheet) stroke() int { return 1 + s.cell/24 }
