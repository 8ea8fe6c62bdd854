package retroscreen

import (
	"bytes"
	"encoding/gob"
	"image"
	"slices"
)

// snapshot is a drawing in the form that gob can write.
type snapshot struct {
	Steps              []savedStep // those not undone, then those that can be redone
	Undoable, Redoable int
	Work               int
	Screens            map[int]savedScreen // by the steps that they follow
}

type savedStep struct {
	Text   string
	Area   image.Rectangle
	Pieces int
}

type savedScreen struct {
	Size    image.Point
	Figures []savedFigure
}

type savedFigure struct {
	Symbol, From, To  byte
	Kind              Command
	Words             string
	Style             style
	Heading           joins
	Aligned           bool
	At, Size, LabelAt image.Point
	Corners           []image.Point
	Pieces            []image.Rectangle
	Patches           []savedPatch
}

type savedPatch struct {
	Area  image.Rectangle
	Char  rune
	Joins joins
	Style style
	Text  []rune
}

// MarshalBinary returns the drawing in a form that is quicker to read than its events are to
// apply. It is a cache for the same release: the events are the form that lasts.
func (d *Drawing) MarshalBinary() ([]byte, error) {
	saved := snapshot{Work: d.work, Screens: map[int]savedScreen{0: d.blank.saved(), len(d.steps): d.current.saved()}}
	steps := slices.Clone(d.steps)
	for h := d.history; h.CanUndo(); h.Undo() {
		saved.Undoable++
	}
	for h := d.history; h.CanRedo(); saved.Redoable++ {
		s, _ := h.Redo()
		steps = append(steps, s)
	}
	for _, s := range steps {
		saved.Steps = append(saved.Steps, savedStep{s.text, s.area, s.pieces})
	}
	// With the oldest screen that is kept, undo draws again no more than it would have.
	if i := slices.IndexFunc(d.steps, func(s *step) bool { return s.screen != nil }); i >= 0 {
		saved.Screens[i+1] = d.steps[i].screen.saved()
	}
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(saved)
	return data.Bytes(), err
}

// UnmarshalBinary replaces the drawing with one that [Drawing.MarshalBinary] wrote.
func (d *Drawing) UnmarshalBinary(data []byte) error {
	var saved snapshot
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&saved); err != nil {
		return err
	}
	blank, done := saved.Screens[0].screen(), len(saved.Steps)-saved.Redoable
	*d = Drawing{blank: blank, current: blank}
	for i, from := range saved.Steps {
		s := &step{text: from.Text, area: from.Area, pieces: from.Pieces}
		if d.steps = append(d.steps, s); i >= done-saved.Undoable {
			d.history.Push(s)
		}
		if screen, ok := saved.Screens[i+1]; ok {
			d.keep(s, &edit{Screen: screen.screen()})
		}
	}
	for range saved.Redoable {
		d.history.Undo()
	}
	d.steps, d.work = d.steps[:done], saved.Work
	return nil
}

func (s Screen) saved() savedScreen {
	saved := savedScreen{Size: s.bounds().Max}
	for _, f := range s.figures {
		patches := make([]savedPatch, len(f.patches))
		for i, p := range f.patches {
			patches[i] = savedPatch{p.area, p.fill.char, p.fill.joins, p.fill.style, p.text}
		}
		saved.Figures = append(saved.Figures, savedFigure{
			f.symbol, f.from, f.to, f.kind, f.words, f.style, f.heading, f.aligned, f.at, f.size, f.labelAt, f.corners, f.shape.pieces, patches,
		})
	}
	return saved
}

func (saved savedScreen) screen() Screen {
	s := Screen{width: saved.Size.X, height: saved.Size.Y}
	for _, f := range saved.Figures {
		var patches []patch
		for _, p := range f.Patches {
			patches = append(patches, patch{p.Area, glyph{p.Char, p.Joins, p.Style}, p.Text})
		}
		b := newBuilder()
		b.pieces = append(b.pieces, f.Pieces...)
		r := recipe{f.Kind, f.Words, f.Style, f.Size, f.From, f.To, f.Heading, f.Aligned, f.LabelAt}
		figure := &Figure{f.Symbol, b.shape(), f.At, &design{r, f.Corners, patches, patched(patches).extra}}
		s.figures, s.pieces = append(s.figures, figure), s.pieces+figure.weight()
	}
	return s
}
