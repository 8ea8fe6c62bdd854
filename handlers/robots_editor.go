package handlers

import (
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/game/boardeditor"
	"github.com/grilla/grilla/internal/play"
)

// createBoard opens the editor on the form's board, or on a clean one of the form's size.
func (s *Server) createBoard(c echo.Context) error {
	board, err := readLayout(c)
	if err == nil && board == (robots.Board{}) {
		form := numbers{c: c}
		width, height := form.get("width", "form.width", robots.DefaultPlainSide), form.get("height", "form.height", robots.DefaultPlainSide)
		if form.err != nil {
			return form.err
		}
		board, err = robots.NewBoard(width, height)
	}
	if err != nil {
		return err
	}
	path, err := s.play.StartBoardEditor(ctxOf(c), who(c), board)
	return enter(c, path, err)
}

func moveBoard(r *roomRequest, e play.BoardEditor) error {
	move := r.moveText()
	if verb, words := game.Split(move); verb == "import" && len(words) == 0 {
		board, err := readLayout(r)
		if err != nil {
			return err
		}
		return e.Import(ctxOf(r), board)
	}
	for _, tool := range boardeditor.Tools {
		if r.FormValue("move") == tool.Name {
			r.back = "?" + url.Values{"tool": {tool.Name}}.Encode()
		}
	}
	return e.Move(ctxOf(r), move)
}

// runBoard starts a simulation of the board in a new room, so a watcher may too.
func runBoard(r *roomRequest, e play.BoardEditor) error {
	return r.refused(r.server.startSimulation(r, robots.Recipe{Layout: e.Board()}))
}
