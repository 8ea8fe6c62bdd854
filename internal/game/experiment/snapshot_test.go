package experiment

import (
	"reflect"
	"testing"

	"github.com/grilla/grilla/internal/room"
)

func TestARestoredExperimentIsTheSame(t *testing.T) {
	var original, restored Game
	for _, event := range []string{`runs [{"seed":18446744073709551615,"ticks":9}]`, Stop, Resume, Stop} {
		if _, err := original.Apply(room.Event{Text: event}); err != nil {
			t.Fatal(err)
		}
	}
	snapshot, err := original.Snapshot()
	if err != nil || restored.Restore(snapshot) != nil || !reflect.DeepEqual(restored, original) {
		t.Errorf("got %+v, %v; want %+v", restored, err, original)
	}
}
