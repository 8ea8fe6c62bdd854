package boardeditor

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func TestABoardRestoredAtEveryStepGoesOnLikeTheOriginal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	original, restored := blank(3, 3), blank(3, 3)
	for range 400 {
		move := []string{"undo", "undo", "redo", "clear", fmt.Sprint("resize 4 ", 3+random.IntN(3)), fmt.Sprint("wall 1 ", random.IntN(3))}[random.IntN(6)]
		changed, _ := play(original, move)
		changedToo, _ := play(restored, move)
		snapshot := must(restored.Snapshot())
		restored = blank(3, 3)
		if err := restored.Restore(snapshot); err != nil || changed != changedToo || writeRows(restored.Board()) != writeRows(original.Board()) {
			t.Fatalf("after %s, %v: %s, want %s", move, err, writeRows(restored.Board()), writeRows(original.Board()))
		}
	}
}
