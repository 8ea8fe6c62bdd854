package domain_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/grilla/grilla/domain"
)

func TestHistoryActsLikeTwoStacks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var history domain.History[int]
		var done, undone []int
		shift := func(t *rapid.T, from, to *[]int, step int, ok bool) {
			if ok != (len(*from) > 0) || ok && step != (*from)[len(*from)-1] {
				t.Fatalf("got %d, %t from %v", step, ok, *from)
			}
			if ok {
				*from, *to = (*from)[:len(*from)-1], append(*to, step)
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"push": func(t *rapid.T) {
				step := rapid.Int().Draw(t, "step")
				history.Push(step)
				done, undone = append(done, step), nil
			},
			"undo": func(t *rapid.T) { step, ok := history.Undo(); shift(t, &done, &undone, step, ok) },
			"redo": func(t *rapid.T) { step, ok := history.Redo(); shift(t, &undone, &done, step, ok) },
		})
	})
}

func TestHistoryForgetsPastItsDepth(t *testing.T) {
	var history domain.History[int]
	for step := range domain.HistoryDepth + 5 {
		history.Push(step)
	}
	oldest := -1
	for history.CanUndo() {
		oldest, _ = history.Undo()
	}
	if oldest != 5 {
		t.Errorf("the oldest step is %d, want 5", oldest)
	}
}
