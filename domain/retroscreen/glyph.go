package retroscreen

import (
	"image"
	"slices"
	"strings"
)

// A glyph is what one pixel shows. The zero value shows the figure's symbol.
type glyph struct {
	char   string
	joins  joins // none unless it is part of an outline or a connector
	style  style
	dashed bool
	kept   bool // it is a figure's own box-drawing character, which no neighbour changes
}

// styled returns the glyph's style, which for ASCII is light if all is to be in box-drawing characters.
func (g glyph) styled(boxDrawing bool) style {
	if boxDrawing && g.style == ascii {
		return light
	}
	return g.style
}

// roundHeads has the box-drawing form of the ASCII heads that do not point.
var roundHeads = map[string]string{"o": "○", "O": "○", "*": "●", "x": "✕", "X": "✕"}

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

func (j joins) straight() bool { return j == left|right || j == up|down }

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
	round
	heavy
	double
)

var styles = []struct {
	name   string
	lines  []string // by their joins
	heads  []string // in the order of sides
	dashes []string // by axis
}{
	ascii:  {"ascii", each("+|-+||++-+-+++++"), each("^>v<"), each("-:")},
	light:  {"light", each("┼│─└││┌├─┘─┴┐┤┬┼"), each("▲►▼◄"), each("┄┆")},
	round:  {"round", each("┼│─╰││╭├─╯─┴╮┤┬┼"), each("▲►▼◄"), each("┄┆")},
	heavy:  {"heavy", each("╋┃━┗┃┃┏┣━┛━┻┓┫┳╋"), each("▲►▼◄"), each("┅┇")},
	double: {"double", each("╬║═╚║║╔╠═╝═╩╗╣╦╬"), each("▲►▼◄"), each("╍╏")},
}

func each(characters string) []string { return strings.Split(characters, "") }

func styleNames() (names []string) {
	for _, s := range styles {
		names = append(names, s.name)
	}
	return names
}

func (s style) line(j joins) glyph {
	if j&arrowhead != 0 {
		return glyph{char: styles[s].heads[slices.Index(sides[:], (j&^arrowhead).reversed())], joins: j, style: s}
	}
	return glyph{char: styles[s].lines[j], joins: j, style: s}
}

// bend is line for a corner, which in ASCII is "+" even where a box is too thin to turn.
func (s style) bend(j joins) glyph {
	if s == ascii {
		return glyph{char: "+", joins: j}
	}
	return s.line(j)
}

// meets reports whether there are characters for lines of two styles that meet.
func (s style) meets(t style) bool { return styles[s].lines[0] == styles[t].lines[0] }

// lineCharacters has the glyph of each character that some style draws lines with. "+" joins on every side.
var lineCharacters = func() map[string]glyph {
	glyphs := map[string]glyph{}
	for s := range slices.Backward(styles) { // so that the first style that has a character keeps it
		for j := range arrowhead {
			g := style(s).line(j)
			glyphs[g.char] = g
		}
		if style(s) != ascii {
			glyphs[styles[s].dashes[across]] = glyph{char: styles[s].dashes[across], joins: left | right, style: style(s), dashed: true}
			glyphs[styles[s].dashes[upright]] = glyph{char: styles[s].dashes[upright], joins: up | down, style: style(s), dashed: true}
		}
	}
	return glyphs
}()

// otherLines has the box-drawing characters that no style draws with, by the one that each is most like.
var otherLines = map[string]string{
	"┄": "╌┈", "┆": "╎┊", "┅": "┉", "┇": "┋", "─": "╴╶╼╾", "│": "╵╷╽╿", "┌": "┍┎╒╓", "┐": "┑┒╕╖", "└": "┕┖╘╙", "┘": "┙┚╛╜",
	"├": "┝┞┟┠┡┢╞╟", "┤": "┥┦┧┨┩┪╡╢", "┬": "┭┮┯┰┱┲╤╥", "┴": "┵┶┷┸┹┺╧╨", "┼": "┽┾┿╀╁╂╃╄╅╆╇╈╉╊╪╫",
}

// lineGlyph is lineCharacters, for any box-drawing character.
func lineGlyph(char string) glyph {
	if g, ok := lineCharacters[char]; ok || len(char) != len("─") {
		return g
	}
	for like, others := range otherLines {
		if strings.Contains(others, char) {
			return lineCharacters[like]
		}
	}
	return glyph{}
}
