package retroscreen

import (
	"image"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
)

// The commands pixels and patch draw a cut or combined figure as it is, without the steps that made it.

// sideLetters spells a patch's joins, in the order of their bits.
const sideLetters = "urdlh"

func (e *edit) pixels(c call) error {
	if len(c.more)%4 != 0 {
		return c.misused()
	}
	var areas []image.Rectangle
	for n := range slices.Chunk(c.more, 4) {
		if n[2] < 1 || n[3] < 1 {
			return c.misused()
		}
		areas = append(areas, image.Rect(n[0], n[1], n[0]+n[2], n[1]+n[3]))
	}
	whole, work := unionOf(areas)
	if work > maxUnionWork {
		return tooManyPieces()
	}
	e.work += work
	return e.draw(&Figure{symbol: c.symbols[0], shape: whole, design: plainPixels})
}

func (e *edit) patch(c call) error {
	depth, err := e.findKind(c.symbols[0], "retroscreen.cannot_patch", "")
	if err != nil {
		return err
	}
	f := *e.figures[depth]
	p, ok := readPatch(c.box().Sub(f.at), c.words)
	if !ok {
		return c.misused()
	}
	if !p.area.In(f.shape.bounds) {
		return domain.Refuse("retroscreen.cannot_patch", "Symbol", f.Symbol())
	}
	f.design = patched(append(slices.Clip(f.patches), p))
	e.work += len(f.patches)
	e.replace(depth, &f)
	return nil
}

// readPatch reads nothing, for the figure's symbol; characters in quotes; or the sides and the style of a line, and its character in quotes.
func readPatch(area image.Rectangle, words string) (p patch, ok bool) {
	p.area = area
	line, characters, found := strings.Cut(words, `"`)
	characters, closed := strings.CutSuffix(characters, `"`)
	text, fields := []rune(characters), strings.Fields(line)
	switch {
	case words == "":
		return p, true
	case !found || !closed || len(text) == 0:
		return p, false
	case len(fields) == 0 && area.Size() == image.Pt(len(text), 1):
		p.text = text
		return p, true
	case len(fields) == 0:
		p.fill.char = text[0]
		return p, len(text) == 1
	case len(fields) != 2 || len(text) != 1 || strings.Trim(fields[0], sideLetters) != "":
		return p, false
	}
	for i, letter := range sideLetters {
		if strings.ContainsRune(fields[0], letter) {
			p.fill.joins |= 1 << i
		}
	}
	s, err := styleNamed(fields[1])
	p.fill.char, p.fill.style = text[0], s
	return p, err == nil && (p.fill.joins&arrowhead == 0 || slices.Contains(sides[:], p.fill.joins&^arrowhead))
}

// spelled is the reverse of readPatch.
func (p patch) spelled() string {
	switch {
	case p.text != nil:
		return `"` + string(p.text) + `"`
	case p.fill.char == 0:
		return ""
	case p.fill.joins == 0:
		return `"` + string(p.fill.char) + `"`
	}
	var letters []rune
	for i, letter := range sideLetters {
		if p.fill.joins&(1<<i) != 0 {
			letters = append(letters, letter)
		}
	}
	return string(letters) + " " + styles[p.fill.style].name + ` "` + string(p.fill.char) + `"`
}
