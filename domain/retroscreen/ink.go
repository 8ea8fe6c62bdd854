package retroscreen

import (
	"image"
	"slices"
	"strings"
)

// A pasted box or connector keeps its own characters as its ink: one for each cell of its
// outline or its way. A space leaves the cell out, and defaultInk leaves it to the style.
const defaultInk = "?"

// stitch is one cell of an outline or a way.
type stitch struct {
	at image.Point
	glyph
	gap bool // a line whose dashes are spaced leaves it out
}

// headFamilies has the heads that people draw, each in the order of sides.
var headFamilies = [][]string{
	{"^", ">", "v", "<"}, {"^", ">", "V", "<"}, {"▲", "►", "▼", "◄"}, {"▲", "▶", "▼", "◀"},
	{"△", "▷", "▽", "◁"}, {"▴", "▸", "▾", "◂"}, {"↑", "→", "↓", "←"}, {"∧", "˃", "∨", "˂"}, {"Λ", ">", "V", "<"},
}

// pointing returns the direction in which a character points, if it is a head, and the heads like it.
func pointing(char string) (joins, []string) {
	for _, family := range headFamilies {
		if i := slices.Index(family, char); i >= 0 {
			return sides[i], family
		}
	}
	return 0, nil
}

func isOneOf(char, characters string) bool { return char != "" && strings.Contains(characters, char) }

func isASCII(char string) bool { return len(char) == 1 }

// drawsLine reports whether a character in an outline is a part of it, and not of some words.
func drawsLine(char string) bool {
	return isASCII(char) && isOneOf(char, "+-|=.,'`/\\:~*#_!") || char >= "─" && char <= "╿"
}

// stroke returns the glyph of a straight part of the line.
func (r *recipe) stroke(direction joins) glyph {
	g := r.style.line(direction.bothWays())
	if r.dashed {
		g.char, g.dashed = styles[r.style].dashes[axisOf(direction)], true
	}
	return g
}

// gapped reports whether the line needs gaps to look dashed, as ASCII has no character for that.
func (r *recipe) gapped() bool { return r.dashed && r.style == ascii }

// dash is stroke, with a space for a gap in a gapped line.
func (r *recipe) dash(direction joins, gap bool) glyph {
	g := r.stroke(direction)
	if r.gapped() && gap {
		g.char = " "
	}
	return g
}

// inked returns the patches of a line with the figure's ink on it.
func (r *recipe) inked(cells []stitch) (patches []patch) {
	for i, char := range cellsOf(r.ink) {
		g := &cells[i].glyph
		switch {
		case char == defaultInk:
		case char == " ":
			*g = glyph{}
			continue
		case r.is(walled) && !drawsLine(char):
			*g = glyph{char: char}
		case isASCII(char):
			*g = glyph{char: char, joins: g.joins, dashed: isOneOf(char, ":.~")}
		default:
			g.char, g.kept = char, true
		}
		if r.is(connector) && char != defaultInk {
			g.joins = r.inkJoins(cells, i)
		}
	}
	for _, c := range cells {
		n := len(patches) - 1
		switch {
		case c.char == "":
		case n >= 0 && patches[n].fill == c.glyph && extends(patches[n].area, c.at):
			patches[n].area = patches[n].area.Union(pixel(c.at))
		default:
			patches = append(patches, patch{area: pixel(c.at), fill: c.glyph})
		}
	}
	return patches
}

// inkJoins returns the joins of a connector's own character. A head points where its character does, a head's joint
// is no second head, and a box-drawing tip does not reach out, or it would put a joint in a wall that had none.
func (r *recipe) inkJoins(cells []stitch, i int) joins {
	g, last := cells[i].glyph, len(cells)-1
	if direction, _ := pointing(g.char); direction != 0 {
		return arrowhead | direction.reversed()
	}
	for end, tip := range []int{0, last} {
		if i == tip && (g.kept || r.anchors()[end].joint && drawsLine(g.char)) {
			return r.inward(end)
		}
	}
	return g.joins
}

// extends reports whether a pixel makes a line one longer.
func extends(line image.Rectangle, p image.Point) bool {
	longer := line.Union(pixel(p))
	return longer.Dx()*longer.Dy() == line.Dx()*line.Dy()+1
}

// lineLength returns how many cells the ink of a box or a connector has.
func (r *recipe) lineLength() int {
	if r.is(connector) {
		return lengthOf(r.corners)
	}
	return 2*r.size.X + 2*max(r.size.Y-2, 0)
}

func unquote(words string) (text string, quoted bool) {
	if len(words) < 2 || words[0] != '"' || words[len(words)-1] != '"' {
		return words, false
	}
	return words[1 : len(words)-1], true
}

func quote(text string) string { return `"` + text + `"` }
