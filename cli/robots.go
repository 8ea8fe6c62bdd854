package cli

import (
	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
)

type robotsCommands struct {
	Run   robotsRunCommand   `cmd:"" help:"Clean one board, and print what each robot did."`
	Sweep robotsSweepCommand `cmd:"" help:"Vary the robots, the dirt or the strategy over many seeds."`
}

// boardFlags say where the robots' boards come from.
type boardFlags struct {
	Board  string  `placeholder:"FILE" help:"A board as text, or a MovingAI map to put dirt and robots on; - for standard input."`
	Width  *int    `placeholder:"W" help:"Columns, 3 to 16 (default: 10)."`
	Height *int    `placeholder:"H" help:"Rows, 3 to 16 (default: 10)."`
	Seed   *uint64 `placeholder:"N" help:"The same seed gives the same board and run (default: drawn, and shown)."`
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
	return robots.Recipe{Layout: layout}, err
}
