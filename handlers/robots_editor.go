package handlers

import (
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/game/boardeditor"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/views"
)

// createBoard opens the editor on what the form describes, with its strategy chosen.
func (s *Server) createBoard(c echo.Context) error {
	recipe, err := readRecipe(c)
	if err != nil {
		return err
	}
	seed, err := play.ReadBoardSeed(c.FormValue("seed"), recipe)
	if err != nil {
		return err
	}
	board, err := boardeditor.FirstBoard(recipe, seed, filled(c, "seed"))
	if err != nil {
		return err
	}
	ref, err := s.play.StartBoardEditor(ctxOf(c), who(c), board)
	path := views.PathOf(ref)
	if filled(c, "strategy") {
		path += "?" + url.Values{"strategy": {c.FormValue("strategy")}}.Encode()
	}
	return leadTo(c, path, s.nameAfterFile(c, ref, err))
}

func moveBoard(r *move, e play.BoardEditor) error {
	text := r.moveText()
	if verb, words := game.Split(text); verb == "import" && len(words) == 0 {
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
	return e.Move(ctxOf(r), text)
}

// runBoard starts a simulation of the board in a new room, so a watcher may too.
func runBoard(r *roomRequest, e play.BoardEditor) error {
	ref, err := r.server.startSimulation(r, robots.Recipe{Layout: e.Board()})
	return r.refused(enter(r, ref, err))
}
