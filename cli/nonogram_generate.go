package cli

import (
	"context"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/format"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

type nonogramGenerateCommand struct {
	Width  int           `default:"15" placeholder:"W" help:"Columns, from 1 to 250 (default: ${default})."`
	Height int           `default:"15" placeholder:"H" help:"Rows, from 1 to 250 (default: ${default})."`
	Level  solver.Level  `default:"medium" placeholder:"LEVEL" enum:"easy,medium,hard" help:"One of ${enum} (default: ${default})."`
	Seed   *uint64       `placeholder:"N" help:"The same seed gives the same puzzle (default: drawn, and shown)."`
	To     format.Format `default:"pl" placeholder:"FORMAT" enum:"json,pl,non,xml,g,nin,mk,cwd,tatham,puzzlink,pbm,png,svg" help:"One of ${enum} (default: ${default})."`
}

func (c *nonogramGenerateCommand) Run(ctx context.Context, t *terminal) error {
	if c.To == format.PNG && interactive(t.out) {
		return domain.Refuse("format.binary_to_terminal")
	}
	recipe := maker.Recipe{Width: c.Width, Height: c.Height, Level: c.Level, Seed: seedOf(c.Seed)}
	picture, err := maker.Generate(ctx, recipe)
	if err != nil {
		return err
	}
	var solution nonogram.Grid
	if c.To.NeedsSolution() {
		solution = picture
	}
	export, err := format.Write(c.To, nonogram.FromPicture(picture), solution)
	if err != nil {
		return err
	}
	if c.Seed == nil {
		t.notice(t.lang.T("maker.seed", "Seed", recipe.Seed))
	}
	_, err = t.out.Write(export.Data)
	return err
}
