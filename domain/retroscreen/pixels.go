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

// These follow them for a dashed line, and for a character that no neighbour changes.
const dashedLetter, keptLetter = "s", "k"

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
	return e.draw(&Figure{identity: c.identity(), shape: whole, design: plainPixels})
}

func (e *edit) patch(c call) error {
	depth, err := e.findWith(c, loose, "retroscreen.cannot_patch")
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
	text, fields := cellsOf(characters), strings.Fields(line)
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
	case len(fields) != 2 || len(text) != 1 || strings.Trim(fields[0], sideLetters+dashedLetter+keptLetter) != "":
		return p, false
	}
	for i, letter := range sideLetters {
		if strings.ContainsRune(fields[0], letter) {
			p.fill.joins |= 1 << i
		}
	}
	s := slices.Index(styleNames(), fields[1])
	p.fill.char, p.fill.style = text[0], style(s)
	p.fill.dashed, p.fill.kept = strings.Contains(fields[0], dashedLetter), strings.Contains(fields[0], keptLetter)
	return p, s >= 0 && (p.fill.joins&arrowhead == 0 || slices.Contains(sides[:], p.fill.joins&^arrowhead))
}

// spelled is the reverse of readPatch.
func (p patch) spelled() string {
	switch {
	case p.text != nil:
		text := slices.Clone(p.text)
		if text[0] == secondHalf {
			text[0] = " "
		}
		if last := len(text) - 1; isWide(text[last]) {
			text[last] = " "
		}
		return quote(joined(text))
	case p.fill.char == "":
		return ""
	case p.fill.char == secondHalf || isWide(p.fill.char):
		return quote(" ")
	case p.fill.joins == 0:
		return quote(p.fill.char)
	}
	var letters []byte
	for i := range sideLetters {
		if p.fill.joins&(1<<i) != 0 {
			letters = append(letters, sideLetters[i])
		}
	}
	if p.fill.dashed {
		letters = append(letters, dashedLetter...)
	}
	if p.fill.kept {
		letters = append(letters, keptLetter...)
	}
	return string(letters) + " " + styles[p.fill.style].name + " " + quote(p.fill.char)
}
