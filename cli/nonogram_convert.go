package cli

import (
	"context"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/format"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

type nonogramConvertCommand struct {
	To      format.Format `required:"" placeholder:"FORMAT" enum:"json,pl,non,xml,g,nin,mk,cwd,tatham,puzzlink,pbm,png,svg" help:"help.convert_to"`
	Puzzle  int           `default:"1" placeholder:"N" help:"help.convert_puzzle"`
	Timeout time.Duration `default:"10s" help:"help.convert_timeout"`
	File    string        `arg:"" help:"help.convert_file"`
	outputFlag
}

func (c *nonogramConvertCommand) Run(ctx context.Context, t *terminal) error {
	if c.To == format.PNG && interactive(t.out) {
		return domain.Refuse("format.binary_to_terminal")
	}
	puzzle, solution, err := c.read(t)
	if err != nil {
		return err
	}
	if flaw, ok := puzzle.Flaw(); ok {
		t.notice(t.lang.Tell(inFile(c.File, flaw)))
	}
	if !c.To.NeedsSolution() {
		solution = nil // a puzzle to hand out must not give its answer away
	} else if solution == nil {
		if solution, err = c.solve(ctx, t, puzzle); err != nil {
			return err
		}
	}
	export, err := format.Write(c.To, puzzle, solution)
	if err != nil {
		return err
	}
	for _, notice := range export.Notices {
		t.notice(t.lang.Tell(notice))
	}
	_, err = t.out.Write(export.Data)
	return err
}

// read returns the chosen puzzle and any solution that the file gives, once it has told the file's notices.
func (c *nonogramConvertCommand) read(t *terminal) (nonogram.Puzzle, nonogram.Grid, error) {
	data, err := t.read(c.File)
	if err != nil {
		return nonogram.Puzzle{}, nil, err
	}
	file, err := format.Read(c.File, data)
	if reason, refused := domain.Reason(err); refused {
		return nonogram.Puzzle{}, nil, &domain.Refusal{Message: inFile(c.File, reason)}
	}
	count := len(file.Puzzles)
	if c.Puzzle < 1 || c.Puzzle > count {
		return nonogram.Puzzle{}, nil, domain.Refuse("format.no_such_puzzle", "Number", c.Puzzle, "Count", count)
	}
	if count > 1 && c.Puzzle == 1 {
		file.Notices = append(file.Notices, domain.Say("format.first_of_many", "Puzzles", count))
	}
	for _, notice := range file.Notices {
		t.notice(t.lang.Tell(inFile(c.File, notice)))
	}
	return file.Puzzles[c.Puzzle-1], file.Solutions[c.Puzzle-1], nil
}

// solve returns a solution, or nil if the puzzle has none.
func (c *nonogramConvertCommand) solve(ctx context.Context, t *terminal, p nonogram.Puzzle) (nonogram.Grid, error) {
	limited, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	switch result := solver.Solve(limited, p); {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case result.Verdict == solver.None:
		return nil, nil
	case len(result.Solutions) == 0:
		return nil, domain.Refuse("format.unsolved", "Timeout", c.Timeout)
	default:
		if result.Verdict == solver.Multiple {
			t.notice(t.lang.T("format.one_of_several"))
		}
		return result.Solutions[0], nil
	}
}

// inFile puts a file's name before a message about it. Standard input has no name.
func inFile(name string, m domain.Message) domain.Message {
	if name == "-" {
		return m
	}
	return domain.Say("format.in_file", "File", name, "Cause", m)
}
