package handlers

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/internal/room"
)

// playMove answers htmx with the fragments that the move touched, and sends a plain form back to the room.
func playMove(r *roomRequest) error {
	if err := r.room.MayMove(); err != nil {
		return err
	}
	var renderErr error
	if fromHtmx(r) {
		r.room.OnMove = func(g play.Game, frame room.Frame) {
			fragments, err := r.renderFrame(g, frame)
			r.answer, renderErr = append(r.answer, fragments...), errors.Join(renderErr, err)
		}
	}
	if err := r.kind.move(r); err != nil {
		return r.refused(err)
	}
	if fromHtmx(r) {
		return r.sendAnswer(renderErr)
	}
	return r.Redirect(http.StatusSeeOther, r.room.Path()+r.back)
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
	if row, col, ok := game.Pair(strings.Fields(cell)...); ok {
		r.back = fmt.Sprintf("#c%d-%d", row, col)
	}
	return verb + " " + cell
}
