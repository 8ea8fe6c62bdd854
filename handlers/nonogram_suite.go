package handlers

import (
	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/internal/plunit"
)

// exportSuite sends the tests for a student's put/8. A room gives the same ones every time.
func exportSuite(r *roomRequest) error {
	puzzle, ok := r.room.Nonogram()
	if !ok {
		return echo.ErrNotFound
	}
	suite, err := plunit.Suite(r.visitor.Lang, 1, puzzle)
	return download(r, play.File{Name: "put_tests.pl", MediaType: "text/plain; charset=utf-8", Data: suite}, err)
}
