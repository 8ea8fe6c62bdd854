package domain

// HistoryDepth is how many steps a [History] can take back.
const HistoryDepth = 1000

// History is an undo and redo stack. A step is whatever its owner needs to go
// both ways, such as the state before and after. The zero value is empty.
type History[Step any] struct {
	steps []Step
	done  int // steps[:done] can be undone, steps[done:] redone
}

// Push records a step. It forgets the steps that were undone, and the oldest
// one past [HistoryDepth].
func (h *History[Step]) Push(step Step) {
	clear(h.steps[h.done:])
	h.steps = append(h.steps[:h.done], step)
	if len(h.steps) > HistoryDepth {
		clear(h.steps[:1])
		h.steps = h.steps[1:]
	}
	h.done = len(h.steps)
}

// CanUndo reports whether Undo has a step to return.
func (h *History[Step]) CanUndo() bool { return h.done > 0 }

// CanRedo reports whether Redo has a step to return.
func (h *History[Step]) CanRedo() bool { return h.done < len(h.steps) }

// Undo returns the step to take back.
func (h *History[Step]) Undo() (step Step, ok bool) {
	if !h.CanUndo() {
		return step, false
	}
	h.done--
	return h.steps[h.done], true
}

// Redo returns the step to take again.
func (h *History[Step]) Redo() (step Step, ok bool) {
	if !h.CanRedo() {
		return step, false
	}
	h.done++
	return h.steps[h.done-1], true
}
