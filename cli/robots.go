package cli

import (
	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
)

type robotsCommands struct {
	Run   robotsRunCommand   `cmd:"" help:"help.run"`
	Check robotsCheckCommand `cmd:"" help:"help.check"`
	Sweep robotsSweepCommand `cmd:"" help:"help.sweep"`
}

// boardFlags say where the robots' boards come from.
type boardFlags struct {
	Board  string  `placeholder:"FILE" help:"help.board"`
	Width  *int    `placeholder:"W" help:"help.board_width"`
	Height *int    `placeholder:"H" help:"help.board_height"`
	Seed   *uint64 `placeholder:"N" help:"help.board_seed"`
}

func (f boardFlags) recipe(t *terminal) (robots.Recipe, error) {
	if f.Board == "" {
		return robots.Recipe{Width: f.Width, Height: f.Height}, nil
	}
	if f.Width != nil || f.Height != nil {
		return robots.Recipe{}, domain.Refuse("robots.size_with_board")
	}
	data, err := t.read(f.Board)
	if err != nil {
		return robots.Recipe{}, err
	}
	layout, err := robots.Read(data)
	return robots.RecipeFor(layout), err
}
