package retroscreen

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"image"
	"slices"
)

// savedState is a drawing, but for its steps' events, in the form that gob can write.
type savedState struct {
	Done     int                 // how many steps are not undone
	Redoable int                 // how many more follow them
	Stack    []savedStep         // the last of all those, which undo and redo can reach
	Screens  map[int]savedScreen // by the steps that they follow
	Work     int
}

type savedStep struct {
	Area   image.Rectangle
	Pieces int
}

type savedDrawing struct {
	State  savedState
	Events []string
}

// MarshalBinary returns the drawing in a form that is quicker to read than its events are to
// apply. It is a cache for the same release: the events are the form that lasts.
func (d *Drawing) MarshalBinary() ([]byte, error) {
	state, steps := d.save()
	saved := savedDrawing{State: state}
	for _, s := range steps {
		saved.Events = append(saved.Events, s.text)
	}
	return encode(saved)
}

// UnmarshalBinary replaces the drawing with one that [Drawing.MarshalBinary] wrote.
func (d *Drawing) UnmarshalBinary(data []byte) error {
	var saved savedDrawing
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&saved); err != nil {
		return err
	}
	return d.load(saved.State, saved.Events)
}

// MarshalState is [Drawing.MarshalBinary] for a caller that keeps the events itself. It
// leaves them out, so its size is that of a few screens, however long the drawing's history is.
func (d *Drawing) MarshalState() ([]byte, error) {
	state, _ := d.save()
	return encode(state)
}

// UnmarshalState replaces the drawing with one that [Drawing.MarshalState] wrote. events
// are those of its steps, in order: the ones that were not undone, and then the ones that could be redone.
func (d *Drawing) UnmarshalState(data []byte, events []string) error {
	var state savedState
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&state); err != nil {
		return err
	}
	return d.load(state, events)
}

func encode[Saved savedState | savedDrawing](saved Saved) ([]byte, error) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(saved)
	return data.Bytes(), err
}

// save also returns all the steps, with those that can be redone.
func (d *Drawing) save() (savedState, []*step) {
	state := savedState{Done: len(d.steps), Work: d.work, Screens: map[int]savedScreen{0: d.blank.saved(), len(d.steps): d.current.saved()}}
	steps, oldest := slices.Clone(d.steps), len(d.steps)
	for h := d.history; h.CanUndo(); h.Undo() {
		oldest--
	}
	for h := d.history; h.CanRedo(); state.Redoable++ {
		s, _ := h.Redo()
		steps = append(steps, s)
	}
	for _, s := range steps[oldest:] {
		state.Stack = append(state.Stack, savedStep{s.area, s.pieces})
	}
	// With the oldest screen that is kept, undo draws again no more than it would have.
	if i := slices.IndexFunc(d.steps, func(s *step) bool { return s.screen != nil }); i >= 0 {
		state.Screens[i+1] = d.steps[i].screen.saved()
	}
	return state, steps
}

func (d *Drawing) load(state savedState, events []string) error {
	if len(events) != state.Done+state.Redoable {
		return fmt.Errorf("retroscreen: %d events for a drawing of %d steps", len(events), state.Done+state.Redoable)
	}
	blank, oldest := state.Screens[0].screen(), len(events)-len(state.Stack)
	*d = Drawing{blank: blank, current: blank}
	for i, event := range events {
		s := &step{text: event}
		if d.steps = append(d.steps, s); i >= oldest {
			s.area, s.pieces = state.Stack[i-oldest].Area, state.Stack[i-oldest].Pieces
			d.history.Push(s)
		}
		if screen, ok := state.Screens[i+1]; ok {
			d.keep(s, &edit{Screen: screen.screen()})
		}
	}
	for range state.Redoable {
		d.history.Undo()
	}
	d.steps, d.work = d.steps[:state.Done], state.Work
	return nil
}
