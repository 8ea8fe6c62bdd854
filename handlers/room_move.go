package handlers

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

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
	var lastRefusal error
	outcomes := make([]string, len(refusals))
	for i, refusal := range refusals {
		if outcomes[i] = "200"; refusal != nil {
			outcomes[i], lastRefusal = "422", refusal
		}
	}
	r.Response().Header().Set(outcomesHeader, strings.Join(outcomes, ","))
	switch {
	case fromHtmx(r):
		return r.answerMoves(lastRefusal)
	case lastRefusal != nil:
		return r.refused(lastRefusal)
	}
	return r.Redirect(http.StatusSeeOther, r.room.Path()+r.back)
}

// readMoves returns the form as one move, or else one for each field "batch", which holds a whole form.
func readMoves(r *roomRequest) ([]play.Move, error) {
	request := r.Request()
	batch := request.PostForm["batch"]
	if len(batch) == 0 {
		return []play.Move{{ID: r.FormValue("move_id"), Play: func() error { return r.kind.move(r) }}}, nil
	}
	if len(batch) > maxBatch {
		return nil, &middleware.Error{Status: http.StatusRequestEntityTooLarge, Reason: domain.Say("move.too_many", "Max", maxBatch)}
	}
	moves := make([]play.Move, len(batch))
	for i, encoded := range batch {
		form, err := url.ParseQuery(encoded)
		if err != nil {
			return nil, &middleware.Error{Status: http.StatusBadRequest, Reason: domain.Say("error.bad_form", "Error", err)}
		}
		moves[i] = play.Move{ID: form.Get("move_id"), Play: func() error {
			request.Form, request.MultipartForm = form, nil
			return r.kind.move(r)
		}}
	}
	return moves, nil
}

// answerMoves sends what the moves touched, then their replies, then the reason for a refusal unless that is nil.
func (r *roomRequest) answerMoves(refusal error) (err error) {
	var touched, notice []byte
	r.room.ViewTouched(func(g play.Game, frame room.Frame) { touched, err = r.renderFrame(g, frame) })
	status := http.StatusOK
	if reason, refused := domain.Reason(refusal); refused && err == nil {
		status = http.StatusUnprocessableEntity
		notice, err = renderHTML(r.viewer(r.room.Path()), views.Refusal(reason))
	}
	if err != nil {
		return err
	}
	return r.HTMLBlob(status, slices.Concat(touched, r.answer, notice))
}

// moveText returns the field "move", followed by the fields "arg" with which a plain form completes it.
func (r *roomRequest) moveText() string {
	return strings.Join(append([]string{r.FormValue("move")}, r.Request().Form["arg"]...), " ")
}

// cellMove is moveText, unless a board without scripts sent the field "cell": that is verb at the cell, where the page then returns.
func (r *roomRequest) cellMove(verb string) string {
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
