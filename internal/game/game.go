// Package game holds what the kinds of room share: how moves and events are
// written, and undo and redo. Each package below it is one kind of room.
package game

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/room"
)

// Split returns a move's first word, in lower case, and the words after it.
func Split(move string) (verb string, words []string) {
	if words = strings.Fields(move); len(words) == 0 {
		return "", nil
	}
	return strings.ToLower(words[0]), words[1:]
}

// Excerpt returns as much of a wrong move as its refusal repeats.
func Excerpt(move string) string {
	move = strings.TrimSpace(move)
	if short := fmt.Sprintf("%.40s", move); len(short) < len(move) {
		return short + "…"
	}
	return move
}

// Pair reads exactly two whole numbers.
func Pair(words ...string) (first, second int, ok bool) {
	if len(words) != 2 {
		return 0, 0, false
	}
	first, firstErr := strconv.Atoi(words[0])
	second, secondErr := strconv.Atoi(words[1])
	return first, second, firstErr == nil && secondErr == nil
}

// History is a game's undo stack, seen from outside.
type History interface {
	CanUndo() bool
	CanRedo() bool
}

// HistoryPart names the part that shows whether there is a step to undo, and one to redo.
const HistoryPart = "history"

// UndoOrRedo resolves the move "undo" or "redo", which is its own event.
func UndoOrRedo(h History, verb string) (room.Outcome, error) {
	if verb == "undo" && h.CanUndo() || verb == "redo" && h.CanRedo() {
		return room.Outcome{Event: verb}, nil
	}
	return room.Outcome{}, domain.Refuse("move.nothing_to_" + verb)
}
