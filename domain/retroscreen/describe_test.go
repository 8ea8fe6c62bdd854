package retroscreen

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestCommandsDrawTheSameFigures(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := drawn(t, 40, 12)
		for range 40 {
			_, _ = d.Play(drawCommand(t, 40, 12)) // a refusal changes nothing
		}
		want := d.Screen()
		started, err := NewWith(want.width, want.height, want.Commands())
		if err != nil || started.CanUndo() {
			t.Fatalf("%q: %v", want.Commands(), err)
		}
		for _, got := range []Screen{started.Screen(), drawn(t, want.width, want.height, started.Script()).Screen()} {
			if got.String() != want.String() || !slices.Equal(got.UnicodeRows(), want.UnicodeRows()) || !slices.Equal(got.Symbols(), want.Symbols()) {
				t.Fatalf("%s\ndraws\n%vwant\n%v", started.Script(), got, want)
			}
		}
	})
}

func TestCommandsHoldNothingThatWasRemoved(t *testing.T) {
	for _, removal := range []string{"delete a", "label a hint", "delete_rect 2 0 6 1", "new x 2 0 6 1\ncombine"} {
		commands := drawn(t, 12, 2, "text a 0 0 = ANSWER", removal).Screen().Commands()
		if script := strings.Join(commands, "\n"); strings.ContainsAny(script, "ANSWER") {
			t.Errorf("%q leaves %s", removal, script)
		}
	}
}
