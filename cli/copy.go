package cli

import (
	"context"
	"time"

	"github.com/grilla/grilla/internal/store"
)

const copyProgressEvery = time.Second

type copyCommand struct {
	From string `arg:"" name:"from-db" help:"help.copy_from"`
	To   string `arg:"" name:"to-db" help:"help.copy_to"`
}

func (c *copyCommand) Run(ctx context.Context, t *terminal) error {
	var rows int
	var told time.Time
	err := store.Copy(ctx, c.From, c.To, func(done, total int) {
		if rows = total; time.Since(told) >= copyProgressEvery {
			told = time.Now()
			t.notice(t.lang.T("store.copy_progress", "Done", done, "Total", total))
		}
	})
	if err == nil {
		t.notice(t.lang.T("store.copy_done", "Total", rows))
	}
	return err
}
