package retroscreen

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"
)

// spellable is the part of the plane in which a command can name any rectangle.
var spellable = image.Rect(-maxNumber/2, -maxNumber/2, maxNumber/2, maxNumber/2)

// Commands returns commands that draw the screen's figures on an empty screen of its size. They hold nothing
// of how the figures came to be, such as words that were deleted or cut away. Like events, they may be stored:
// [NewWith] draws the same pixels from them in every release.
func (s Screen) Commands() []string {
	var script commands
	var drawn []*Figure
	for _, attached := range []bool{false, true} {
		for _, f := range s.figures {
			if f.attached() == attached {
				script.describe(f)
				drawn = append(drawn, f)
			}
		}
	}
	for i, f := range s.figures {
		if f != drawn[i] {
			for _, above := range s.figures[i:] {
				script.add("raise", above.Symbol())
			}
			break
		}
	}
	return script
}

// NewWith returns a drawing that starts with the figures of [Screen.Commands]. They are not a step, and so cannot be undone.
func NewWith(width, height int, commands []string) (*Drawing, error) {
	d, err := New(width, height)
	if err != nil || len(commands) == 0 {
		return d, err
	}
	e := d.blank.edit()
	if err := e.apply(strings.Join(commands, "\n")); err != nil {
		return nil, err
	}
	d.blank, d.current = e.Screen, e.Screen
	return d, nil
}

// commands is a script being written, a command to a line.
type commands []string

// add spells a point as X Y, and a rectangle as X Y WIDTH HEIGHT.
func (c *commands) add(words ...any) {
	var line []byte
	for _, word := range words {
		switch word := word.(type) {
		case image.Point:
			line = appendNumbers(line, word.X, word.Y)
		case []image.Point:
			for _, p := range word {
				line = appendNumbers(line, p.X, p.Y)
			}
		case image.Rectangle:
			line = appendNumbers(line, word.Min.X, word.Min.Y, word.Dx(), word.Dy())
		default:
			line = fmt.Append(append(line, ' '), word)
		}
	}
	*c = append(*c, strings.Trim(string(line), " "))
}

func (c *commands) describe(f *Figure) {
	name := f.Symbol()
	switch {
	case f.kind == "new", f.kind == "frame":
		c.add(f.kind, name, f.Bounds())
	case f.kind == "box":
		c.add("box", name, f.Bounds(), f.words)
		if f.aligned {
			c.add("align", name, f.labelAt)
		}
	case f.kind == "" || !f.Bounds().In(spellable):
		c.describePixels(f)
		return
	case f.kind == "text":
		c.add("text", name, f.at, f.words)
	default:
		from, to := f.Ends()
		r := f.route()
		c.add("path", name, cmp.Or(from, freeEnd), cmp.Or(to, freeEnd), r.corners)
		if f.words != "" {
			c.add("align", name, r.labelAt.Sub(r.corners[0]))
			c.add("label", name, f.words)
		}
	}
	if f.style != ascii {
		c.add("style", name, styles[f.style].name)
	}
}

func (c *commands) describePixels(f *Figure) {
	line := []any{"pixels", f.Symbol()}
	for piece := range f.Pieces() {
		if piece = piece.Intersect(spellable); !piece.Empty() {
			line = append(line, piece)
		}
	}
	c.add(line...)
	for i, p := range f.patches {
		parts := clipPatches([]patch{p}, spellable.Sub(f.at))
		if p.text != nil { // words that a combine has covered for good are left out
			for _, above := range f.patches[i+1:] {
				if above.area.Overlaps(p.area) {
					parts = cutPatches(slices.Clip(parts), above.area)
				}
			}
		}
		for _, part := range parts {
			c.add("patch", f.Symbol(), part.area.Add(f.at), part.spelled())
		}
	}
}
