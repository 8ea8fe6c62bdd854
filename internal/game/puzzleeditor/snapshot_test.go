package puzzleeditor

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/grilla/grilla/internal/room"
)

func TestADraftRestoredAtEveryStepGoesOnLikeTheOriginal(t *testing.T) {
	seen := func(g *Game) string {
		rows, columns := g.ClueSpace()
		return fmt.Sprint(text(g), g.Credits, g.Revision, g.Link, g.Unpublished(), g.CanUndo(), g.CanRedo(), rows, columns)
	}
	random := rand.New(rand.NewPCG(1, 2))
	original, restored := open(t, "..."), open(t, "...")
	for range 400 {
		outcome, _ := original.Resolve([]string{
			"undo", "undo", "redo", "invert", "resize 19 7", fmt.Sprint("paint 0 ", random.IntN(19)), fmt.Sprint("paint 0 ", random.IntN(19)),
			"colour add", "colour a remove", "paint 0 1 with b",
		}[random.IntN(10)], "")
		if outcome.Event == "" {
			outcome.Event = fmt.Sprintf(`published link {"title":"%d"}`, random.IntN(9))
		}
		for _, g := range []*Game{original, restored} {
			if _, err := g.Apply(room.Event{Text: outcome.Event}); err != nil {
				t.Fatal(err)
			}
		}
		snapshot, err := restored.Snapshot()
		if restored = open(t, "..."); err != nil || restored.Restore(snapshot) != nil || seen(restored) != seen(original) {
			t.Fatalf("after %s, %v:\n%s\n%s", outcome.Event, err, seen(restored), seen(original))
		}
	}
}
