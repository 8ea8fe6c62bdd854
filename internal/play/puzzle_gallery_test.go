package play

import (
	"testing"

	"github.com/grilla/grilla/internal/game/puzzle"
)

func TestTheNextPictureIsInColourOnlyAfterOneThatWas(t *testing.T) {
	var p progress
	p.Best = map[string]puzzle.Record{}
	for _, pic := range pictures() {
		if pic.Pack == "first" || pic.Pack == "colours" && pic.Grid.Width() > 5 {
			p.Best[pic.fingerprint] = puzzle.Record{}
		}
	}
	for after, want := range map[string]bool{"": false, "01": false, "412": true} {
		if next := p.nextPicture(after); next.Colouring.Coloured() != want {
			t.Errorf("after %q comes picture %s", after, next.ID)
		}
	}
}
