package handlers

import (
	"math/rand/v2"
	"net/url"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/game/boardeditor"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/robotsview"
)

const floorplanKind = "floorplan"

type floorplanRoom struct{ *boardeditor.Game }

func openFloorplan(setup string) (hosted, error) {
	g, err := boardeditor.Open(setup)
	return floorplanRoom{g}, err
}

// createFloorplan opens the editor on the form's board, or on a clean one of the form's size.
func (s *Server) createFloorplan(c echo.Context) error {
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
	return s.create(c, floorplanKind, boardeditor.Setup{Board: board}, nil)
}

func (r floorplanRoom) title() domain.Message { return robotsview.EditorTitle(r.Board()) }

func (r floorplanRoom) page(frame views.Room) templ.Component {
	return robotsview.EditorPage(frame, r.Game)
}

func (r floorplanRoom) fragments(parts []room.Part, watching bool) []views.Fragment {
	return robotsview.EditorFragments(r.Game, parts, watching)
}

func (r floorplanRoom) state(head stateHead) any {
	board := r.Board()
	unreachable := [][2]int{}
	for _, p := range board.Unreachable() {
		unreachable = append(unreachable, [2]int{p.X, p.Y})
	}
	return struct {
		stateHead
		Board       robots.Board `json:"board"`
		Unreachable [][2]int     `json:"unreachable"`
		Valid       bool         `json:"valid"`
	}{head, board, unreachable, board.Validate() == nil}
}

func (r floorplanRoom) move(s *seat) error {
	move := s.moveText()
	if verb, words := game.Split(move); verb == "import" && len(words) == 0 {
		return r.bringIn(s)
	}
	for _, tool := range boardeditor.Tools {
		if s.FormValue("move") == tool.Name {
			s.back = "?" + url.Values{"tool": {tool.Name}}.Encode()
		}
	}
	seed := rand.Uint64()
	return s.commit(func(time.Time) (room.Outcome, error) { return r.Resolve(move, seed) })
}

func (r floorplanRoom) bringIn(s *seat) error {
	board, err := readLayout(s)
	if err != nil {
		return err
	}
	if board == (robots.Board{}) {
		return domain.Refuse("floorplan.nothing_to_import")
	}
	return s.commit(func(time.Time) (room.Outcome, error) { return r.Replace(board), nil })
}

func (r floorplanRoom) board(s *seat) (board robots.Board) {
	s.read(func() { board = r.Board() })
	return board
}

// run starts a simulation of the board in a new room, so a watcher may too.
func (r floorplanRoom) run(s *seat) error {
	return s.refused(s.server.orderSimulation(s.Context, robots.Recipe{Layout: r.board(s)}))
}

func (r floorplanRoom) export(s *seat, format string) (file, error) {
	return boardFile(r.board(s), format)
}
