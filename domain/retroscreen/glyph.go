package retroscreen

import (
	"image"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
)

// A glyph is what one pixel shows. The zero value shows the figure's symbol.
type glyph struct {
	char  rune
	joins joins // none unless it is part of an outline or an arrow
	style style
}

// joins is a set of the sides by which a line leaves a pixel. One side alone is also a direction.
type joins uint8

const (
	up joins = 1 << iota
	right
	down
	left
	arrowhead // the line ends in this pixel, pointing away from its one side
)

var sides = [4]joins{up, right, down, left}

func (j joins) reversed() joins { return (j<<2 | j>>2) & (arrowhead - 1) }

func (j joins) bothWays() joins { return j | j.reversed() }

// step returns the move of one pixel in a direction.
func (j joins) step() image.Point {
	return [...]image.Point{up: {Y: -1}, right: {X: 1}, down: {Y: 1}, left: {X: -1}}[j]
}

// towards returns the direction from p to q, which share a row or a column. If they are the same there is none.
func towards(p, q image.Point) joins {
	switch {
	case q.X > p.X:
		return right
	case q.X < p.X:
		return left
	case q.Y > p.Y:
		return down
	case q.Y < p.Y:
		return up
	}
	return 0
}

// style is the characters that an outline or an arrow is drawn with: an index into styles.
type style uint8

const (
	ascii style = iota
	light
)

var styles = []struct {
	name  string
	lines []rune // by their joins
	heads []rune // in the order of sides
}{
	{"ascii", []rune("+|-+||++-+-+++++"), []rune("^>v<")},
	{"light", []rune("┼│─└││┌├─┘─┴┐┤┬┼"), []rune("▲►▼◄")},
	{"round", []rune("┼│─╰││╭├─╯─┴╮┤┬┼"), []rune("▲►▼◄")},
	{"heavy", []rune("╋┃━┗┃┃┏┣━┛━┻┓┫┳╋"), []rune("▲►▼◄")},
	{"double", []rune("╬║═╚║║╔╠═╝═╩╗╣╦╬"), []rune("▲►▼◄")},
}

func styleNames() (names []string) {
	for _, s := range styles {
		names = append(names, s.name)
	}
	return names
}

func styleNamed(word string) (style, error) {
	if i := slices.Index(styleNames(), strings.ToLower(word)); i >= 0 {
		return style(i), nil
	}
	return 0, domain.Refuse("retroscreen.unknown_style", "Word", excerpt(word), "Styles", strings.Join(styleNames(), ", "))
}

func (s style) line(j joins) glyph {
	if j&arrowhead != 0 {
		return glyph{styles[s].heads[slices.Index(sides[:], (j&^arrowhead).reversed())], j, s}
	}
	return glyph{styles[s].lines[j], j, s}
}

// bend is line for a corner, which in ASCII is "+" even where a box is too thin to turn.
func (s style) bend(j joins) glyph {
	if s == ascii {
		return glyph{'+', j, s}
	}
	return s.line(j)
}

// meets reports whether there are characters for lines of two styles that meet.
func (s style) meets(t style) bool { return styles[s].lines[0] == styles[t].lines[0] }

// lineCharacters has the glyph of each character that some style draws lines with. "+" joins on every side.
var lineCharacters = func() map[rune]glyph {
	glyphs := map[rune]glyph{}
	for s := range slices.Backward(styles) { // so that the first style that has a character keeps it
		for j := range arrowhead {
			g := style(s).line(j)
			glyphs[g.char] = g
		}
	}
	return glyphs
}()

// characters returns what each pixel shows, with a newline after each row. Box-drawing
// lines join those that reach them. If boxDrawing is set, ASCII lines become such lines too.
func (s Screen) characters(empty rune, boxDrawing bool) []rune {
	symbols := s.paint()
	glyphs, text := s.glyphs(symbols), make([]rune, len(symbols))
	styleOf := func(g glyph) style {
		if boxDrawing && g.style == ascii {
			return light
		}
		return g.style
	}
	for i, g := range glyphs {
		switch {
		case symbols[i] == Empty:
			text[i] = empty
		case g.char == 0:
			text[i] = rune(symbols[i])
		case g.joins == 0 || styleOf(g) == ascii:
			text[i] = g.char
		default:
			for _, side := range sides {
				next := i + s.offset(side.step()) // past either end of a row is a newline, which joins nothing
				if g.joins&arrowhead == 0 && next >= 0 && next < len(glyphs) &&
					glyphs[next].joins&side.reversed() != 0 && styleOf(g).meets(styleOf(glyphs[next])) {
					g.joins |= side
				}
			}
			text[i] = styleOf(g).line(g.joins).char
		}
	}
	return text
}
