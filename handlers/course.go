package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/internal/plunit"
	"github.com/grilla/grilla/views"
)

func (s *Server) courseRoutes() {
	s.echo.GET("/course", func(c echo.Context) error { return render(c, http.StatusOK, views.CoursePage()) })
	s.echo.GET("/course/put_tests.pl", func(c echo.Context) error { return sendSuite(c) })
}

// sendSuite sends the tests for a student's put/8. The same puzzles give the same ones every time.
func sendSuite(c echo.Context, puzzles ...nonogram.Puzzle) error {
	suite, err := plunit.Suite(who(c).Lang, 1, puzzles...)
	return download(c, play.File{Name: "put_tests.pl", MediaType: "text/plain; charset=utf-8", Data: suite}, err)
}

func exportSuite(r *roomRequest) error {
	puzzle, ok := r.room.Nonogram()
	if !ok {
		return echo.ErrNotFound
	}
	return sendSuite(r, puzzle)
}
