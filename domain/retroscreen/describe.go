package retroscreen

import (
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
	drawn := slices.DeleteFunc(s.Figures(), (*Figure).IsConnector)
	drawn = append(drawn, anchorsFirst(slices.DeleteFunc(s.Figures(), func(f *Figure) bool { return !f.is(connector) }))...)
	for _, f := range drawn {
		script.describe(s, f)
	}
	if s.prefix != "" {
		script.add("prefix", s.prefix)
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

func (c *commands) add(words ...any) { *c = append(*c, spell(words...)) }

// spell makes a command of some words. A point is X Y, and a rectangle X Y WIDTH HEIGHT.
func spell(words ...any) string {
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
	return strings.Trim(string(line), " ")
}

// needsPixels reports whether only pixels and patch can draw a figure as it is: it is plain, or the command for its kind would be refused.
func (s Screen) needsPixels(f *Figure) bool {
	mayBeOutside := f.is(connector) && !f.attached() && f.words != "" && !boundsOf(f.Way()).In(s.bounds())
	return f.is(loose) || !f.is(sized) && !f.Bounds().In(spellable) || mayBeOutside
}

// endOf returns an anchor as a command can name it. A figure that has been cut or resized may no longer have its place.
func (s Screen) endOf(a anchor) reference {
	if _, err := s.locate(reference{anchor: a}); a.name != "" && (err != nil || s.needsPixels(s.figure(a.name))) {
		a.placed = false
	}
	return reference{anchor: a}
}

func (c *commands) describe(s Screen, f *Figure) {
	switch {
	case f.is(sized):
		c.add(f.Kind(), f.symbol, f.Bounds(), f.words)
	case s.needsPixels(f):
		c.describePixels(f)
		return
	case f.is(connector):
		c.add("path", f.symbol, s.endOf(f.from), s.endOf(f.to), f.Way())
	default:
		c.add(f.Kind(), f.symbol, f.at, f.words)
	}
	var labelAt image.Point
	if f.is(connector) {
		labelAt = f.labelAt.Sub(f.corners[0])
	}
	*c = append(*c, f.looks(f.symbol, labelAt)...)
	if f.via != nil && passes(f.corners, f.via) {
		c.add("via", f.symbol, f.Via())
	}
}

// looks returns the commands that finish a figure that has just been drawn. A connector's label starts at labelAt from its tail.
func (r *recipe) looks(symbol string, labelAt image.Point) (lines commands) {
	when := func(differs bool, command Command, argument any) {
		if differs {
			lines.add(command, symbol, argument)
		}
	}
	when(r.is(connector) && r.heads != endHead, "heads", headNames[r.heads])
	when(r.style != ascii, "style", styles[r.style].name)
	when(r.dashed, "stroke", strokeNames[1])
	when(r.ink != "", "ink", quote(r.ink))
	when(r.title != "", "title", r.title)
	when(r.is(walled) && r.aligned, "align", r.labelAt)
	when(r.is(connector) && r.words != "", "align", labelAt)
	when(r.is(connector) && r.words != "", "label", r.words)
	return lines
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
