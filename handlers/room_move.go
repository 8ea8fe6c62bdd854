package handlers

import (
	"fmt"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/handlers/middleware"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
)

const (
	// outcomesHeader gives each move of a request its status, such as "200,422,200".
	outcomesHeader = "Grilla-Moves"
	maxBatch       = 100
)

// A move is a form that was sent to a room, alone or in a batch. Its own fields and files hide the request's.
type move struct {
	*roomRequest
	id     string
	fields url.Values
	files  *multipart.Form // nil in a batch
	play   func(*move) error
}

func (r *move) ID() string                              { return r.id }
func (r *move) FormValue(field string) string           { return r.fields.Get(field) }
func (r *move) FormParams() (url.Values, error)         { return r.fields, nil }
func (r *move) MultipartForm() (*multipart.Form, error) { return r.files, nil }

// Play makes the move. An undo or a redo may name, in the field "reverses", the move that it is meant for.
func (r *move) Play() error {
	if target := r.FormValue("reverses"); target != "" {
		return r.room.Reverse(ctxOf(r), target, func() error { return r.play(r) })
	}
	return r.play(r)
}

// formAsMove returns the request's whole form as a move.
func (r *roomRequest) formAsMove(id string, play func(*move) error) *move {
	return &move{r, id, r.Request().Form, r.Request().MultipartForm, play}
}

// moveIn makes the reader of moves for rooms of one kind.
func moveIn[K play.Kind](read func(*move, K) error) func(*move) error {
	return func(r *move) error {
		k, _ := play.As[K](r.room) // kinds lists it under that kind
		return read(r, k)
	}
}

// playMoves answers htmx with the fragments that the moves touched, and sends a plain form back to the room.
func playMoves(r *roomRequest) error {
	moves, err := readMoves(r)
	if err != nil {
		return err
	}
	refusals, err := r.room.PlayAll(ctxOf(r), moves)
	if err != nil {
		return err
	}
	switch lastRefusal := reportOutcomes(r, refusals); {
	case fromHtmx(r):
		return r.answerMoves(lastRefusal)
	case lastRefusal != nil:
		return r.refused(lastRefusal)
	}
	return r.Redirect(http.StatusSeeOther, r.path()+r.back)
}

// reportOutcomes gives each move its status in the answer's header, and returns the last refusal.
func reportOutcomes(c echo.Context, refusals []error) (last error) {
	outcomes := make([]string, len(refusals))
	for i, refusal := range refusals {
		if outcomes[i] = "200"; refusal != nil {
			outcomes[i], last = "422", refusal
		}
	}
	c.Response().Header().Set(outcomesHeader, strings.Join(outcomes, ","))
	return last
}

// readMoves returns the form as one move, or else one for each form of its batch.
func readMoves(r *roomRequest) ([]play.Move, error) {
	batch, err := readBatch(r)
	if batch == nil {
		return []play.Move{r.formAsMove(r.FormValue("move_id"), r.kind.move)}, err
	}
	moves := make([]play.Move, len(batch))
	for i, fields := range batch {
		moves[i] = &move{roomRequest: r, id: fields.Get("move_id"), fields: fields, play: r.kind.move}
	}
	return moves, nil
}

// readBatch returns the whole form that each field "batch" holds, or nil if there is none.
func readBatch(c echo.Context) (forms []url.Values, err error) {
	batch := c.Request().PostForm["batch"]
	if len(batch) > maxBatch {
		return nil, &middleware.Error{Status: http.StatusRequestEntityTooLarge, Reason: domain.Say("move.too_many", "Max", maxBatch)}
	}
	for _, encoded := range batch {
		fields, err := url.ParseQuery(encoded)
		if err != nil {
			return nil, &middleware.Error{Status: http.StatusBadRequest, Reason: domain.Say("error.bad_form", "Error", err)}
		}
		if err := checkFields(fields); err != nil {
			return nil, err
		}
		forms = append(forms, fields)
	}
	return forms, nil
}

// answerMoves sends what the moves touched, then their replies, then the reason for a refusal unless that is nil.
func (r *roomRequest) answerMoves(refusal error) (err error) {
	var touched, notice []byte
	r.room.ViewTouched(func(g play.Game, frame room.Frame) { touched, err = r.renderFrame(ctxOf(r), g, frame) })
	status := http.StatusOK
	if reason, refused := domain.Reason(refusal); refused && err == nil {
		status = http.StatusUnprocessableEntity
		notice, err = renderHTML(ctxOf(r), r.viewer(r.path()), views.Refusal(reason))
	}
	if err != nil {
		return err
	}
	return r.HTMLBlob(status, slices.Concat(touched, r.answer, notice))
}

// moveText returns the field "move", followed by the fields "arg" with which a plain form completes it.
func (r *move) moveText() string { return moveTextIn(r.fields) }

func moveTextIn(fields url.Values) string {
	return strings.Join(append([]string{fields.Get("move")}, fields["arg"]...), " ")
}

// cellMove is moveText, unless a board without scripts sent the field "cell": that is verb at the cell, where the page then returns.
func (r *move) cellMove(verb string) string {
	cell := r.FormValue("cell")
	if cell == "" {
		return r.moveText()
	}
	place, _ := game.CutSeen(strings.Fields(cell))
	if row, col, ok := game.Pair(place...); ok {
		r.back = fmt.Sprintf("#c%d-%d", row, col)
	}
	return verb + " " + cell
}
