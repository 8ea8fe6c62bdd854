package game

import (
	"bytes"
	"encoding/gob"
	"slices"

	"github.com/grilla/grilla/domain"
)

// Encode writes the exported fields of a game's state as a snapshot: see [room.Restorable].
func Encode[State any](state State) ([]byte, error) {
	var snapshot bytes.Buffer
	err := gob.NewEncoder(&snapshot).Encode(state)
	return snapshot.Bytes(), err
}

// Decode reads what [Encode] wrote.
func Decode[State any](snapshot []byte) (state State, err error) {
	err = gob.NewDecoder(bytes.NewReader(snapshot)).Decode(&state)
	return state, err
}

// Stack is an undo stack as a snapshot holds it.
type Stack[Step any] struct {
	Steps  []Step // the oldest first
	Undone int    // of the last ones
}

// StackOf lists the steps of a history, which it leaves as it is.
func StackOf[Step any](h domain.History[Step]) (s Stack[Step]) {
	for ; h.CanRedo(); s.Undone++ {
		h.Redo()
	}
	for step, ok := h.Undo(); ok; step, ok = h.Undo() {
		s.Steps = append(s.Steps, step)
	}
	slices.Reverse(s.Steps)
	return s
}

// History returns the history that the stack was made of.
func (s Stack[Step]) History() (h domain.History[Step]) {
	for _, step := range s.Steps {
		h.Push(step)
	}
	for range s.Undone {
		h.Undo()
	}
	return h
}
