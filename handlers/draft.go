package handlers

import (
	"strings"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/game/puzzleeditor"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/nonogramview"
)

const (
	draftKind = "draft"
	draftSide = 15 // of a new draft
)

type draftRoom struct{ *puzzleeditor.Game }

func openDraft(setup string) (hosted, error) {
	g, err := puzzleeditor.Open(setup)
	return draftRoom{g}, err
}

func (s *Server) draftRoutes(g *echo.Group) {
	authors := func(handler func(draftRoom, *seat) error) echo.HandlerFunc {
		return s.seated(only(func(d draftRoom, s *seat) error {
			if s.watching {
				return errWatching
			}
			return handler(d, s)
		}))
	}
	g.POST("/drafts", s.createDraft)
	g.POST("/:id/publish", authors(draftRoom.publish))
	g.GET("/:id/image", authors(draftRoom.showImage))
	g.POST("/:id/image", authors(draftRoom.takeImage))
	g.GET("/:id/image.png", authors(draftRoom.sendImage))
	g.GET("/:id/print", s.seated((*seat).print))
}

func (s *Server) createDraft(c echo.Context) error {
	n := numbers{c: c}
	width, height := n.get("width", "form.width", draftSide), n.get("height", "form.height", draftSide)
	if n.err != nil {
		return n.err
	}
	if err := nonogram.CheckSize(width, height); err != nil {
		return err
	}
	return s.create(c, draftKind, puzzleeditor.Setup{Picture: nonogram.NewGrid(width, height)}, glanceAtDraft)
}

func (d draftRoom) title() domain.Message { return d.Title() }

func (d draftRoom) page(r views.Room) templ.Component { return nonogramview.EditorPage(r, d.Game) }

func (d draftRoom) fragments(parts []room.Part, watching bool) []views.Fragment {
	return nonogramview.EditorFragments(d.Game, parts, watching)
}

type draftState struct {
	stateHead
	Rows []nonogram.Clue `json:"rows"`
	Cols []nonogram.Clue `json:"cols"`
	Grid nonogram.Grid   `json:"grid"`
	puzzleeditor.Credits
	Review       *draftReview `json:"review"`
	PublishedURL string       `json:"published_url,omitempty"`
}

func (d draftRoom) state(head stateHead) any {
	p := d.Puzzle()
	state := draftState{stateHead: head, Rows: p.Rows, Cols: p.Cols, Grid: d.Picture, Credits: d.Credits, Review: d.reviewState()}
	if d.Link != "" {
		state.PublishedURL = roomPath(puzzleKind, d.Link)
	}
	return state
}

func (d draftRoom) move(s *seat) error {
	if err := d.play(s); err != nil {
		return err
	}
	if fromHtmx(s) { // its stream brings the review
		return nil
	}
	return glanceAtDraft(s)
}

func (d draftRoom) play(s *seat) error {
	move := s.cellMove("paint")
	switch strings.ToLower(strings.TrimSpace(move)) {
	case "repair":
		return d.repair(s)
	case "trace":
		return d.trace(s)
	case "credits":
		return d.credit(s)
	}
	return s.commit(func(time.Time) (room.Outcome, error) { return d.Resolve(move) })
}

func (d draftRoom) snapshot(s *seat) (snapshot puzzleeditor.Setup) {
	s.read(func() { snapshot = d.Snapshot() })
	return snapshot
}

func (d draftRoom) export(s *seat, name string) (file, error) {
	snapshot := d.snapshot(s)
	p := snapshot.Puzzle()
	if name == "png" || name == "svg" { // sheets to hand out
		p = snapshot.Handout()
	}
	return exportPuzzle(s, name, p, snapshot.Picture)
}

// fork copies the draft without its publications, which stay the original's.
func (d draftRoom) fork(s *seat) error {
	return s.server.create(s.Context, draftKind, d.snapshot(s), glanceAtDraft)
}
