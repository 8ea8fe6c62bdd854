package retroscreen

import (
	"context"
	"errors"
	"testing"
)

func TestAScriptStopsWithItsContext(t *testing.T) {
	ctx, leave := context.WithCancel(t.Context())
	leave()
	if _, err := (Screen{width: 4, height: 2}).PrepareContext(ctx, "new a 0 0 1 1\nmove a 1 0"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
