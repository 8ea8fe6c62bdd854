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
	Width   int            `default:"15" placeholder:"W" help:"help.puzzle_width"`
	Height  int            `default:"15" placeholder:"H" help:"help.puzzle_height"`
	Level   solver.Level   `default:"medium" placeholder:"LEVEL" enum:"easy,medium,hard" help:"help.puzzle_level"`
	Colours int            `default:"1" placeholder:"N" help:"help.puzzle_colours"`
	Seed    *uint64        `placeholder:"N" help:"help.puzzle_seed"`
	To      *format.Format `placeholder:"FORMAT" enum:"json,pl,non,xml,g,nin,mk,cwd,tatham,puzzlink,pbm,png,svg" help:"help.puzzle_to"`
	outputFlag
}

func (c *nonogramGenerateCommand) Run(ctx context.Context, t *terminal) error {
	to := format.Prolog
	if c.To != nil {
		to = *c.To
	} else if c.Colours > 1 {
		to = format.JSON
	}
	if to == format.PNG && interactive(t.out) {
		return domain.Refuse("format.binary_to_terminal")
	}
	recipe := maker.Recipe{Width: c.Width, Height: c.Height, Level: c.Level, Seed: seedOf(c.Seed), Colours: c.Colours}
	picture, err := maker.Generate(ctx, recipe)
	if err != nil {
		return err
	}
	var solution nonogram.Grid
	if to.NeedsSolution() {
		solution = picture
	}
	export, err := format.Write(to, nonogram.FromPicture(picture), solution)
	if err != nil {
		return err
	}
	if c.Seed == nil {
		t.notice(t.lang.T("maker.seed", "Seed", recipe.Seed))
	}
	_, err = t.out.Write(export.Data)
	return err
}
