package cli

import (
	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/plunit"
)

type nonogramSuiteCommand struct {
	Seed  *uint64  `placeholder:"N" help:"plunit.help_seed"`
	Files []string `arg:"" optional:"" name:"file" help:"plunit.help_files"`
	outputFlag
}

func (c *nonogramSuiteCommand) Run(t *terminal) error {
	var puzzles []nonogram.Puzzle
	for _, name := range c.Files {
		for _, task := range readSolveTasks(t, name) {
			if task.puzzle == nil {
				return &domain.Refusal{Message: task.notices[0]}
			}
			for _, notice := range task.notices {
				t.notice(t.lang.Tell(notice))
			}
			puzzles = append(puzzles, *task.puzzle)
		}
	}
	if len(puzzles) > plunit.MaxPuzzles {
		puzzles = puzzles[:plunit.MaxPuzzles]
		t.notice(t.lang.T("plunit.first_puzzles", "Max", plunit.MaxPuzzles))
	}
	suite, err := plunit.Suite(t.lang, seedOf(c.Seed), puzzles...)
	if err != nil {
		return err
	}
	_, err = t.out.Write(suite)
	return err
}
