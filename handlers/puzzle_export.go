package handlers

import (
	"context"
	"slices"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/format"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

func (p puzzleRoom) export(s *seat, name string) (file, error) {
	return exportPuzzle(s, name, p.Puzzle, nil)
}

// exportPuzzle writes a puzzle in the named format. If that holds a solution and none is given, the solver finds one.
func exportPuzzle(s *seat, name string, p nonogram.Puzzle, solution nonogram.Grid) (file, error) {
	f := format.Format(name)
	if !slices.Contains(format.Formats(), f) {
		return file{}, unknownFormat(name)
	}
	var export format.Export
	err := s.solving(func(ctx context.Context) (err error) {
		if f.NeedsSolution() && solution == nil {
			if solution, err = solver.Solution(ctx, p, p.StartGrid()); err != nil {
				return err
			}
		}
		export, err = format.Write(f, p, solution)
		return err
	})
	stem := "nonogram"
	if f == format.Prolog {
		stem = "init" // the name that the Prolog original loads
	}
	return file{name: stem + export.Extension, mediaType: export.MediaType, data: export.Data}, err
}
