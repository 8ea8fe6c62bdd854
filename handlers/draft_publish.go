package handlers

import (
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/game/puzzle"
	"github.com/grilla/grilla/internal/game/puzzleeditor"
	"github.com/grilla/grilla/internal/room"
)

// credit sets all the credits from their fields.
func (d draftRoom) credit(s *seat) error {
	credits := puzzleeditor.Credits{
		Title: s.FormValue("title"), Author: s.FormValue("author"), Licence: s.FormValue("licence"), Secret: s.FormValue("secret") != "",
	}
	return s.commit(func(time.Time) (room.Outcome, error) { return d.Credit(credits) })
}

// publish takes the credits if they are sent, makes a puzzle of the draft, and goes back to it, where the link shows.
func (d draftRoom) publish(s *seat) (err error) {
	if s.Request().Form.Has("title") {
		err = d.credit(s)
	}
	if err == nil {
		err = d.release(s)
	}
	if err != nil {
		return s.refused(err)
	}
	return s.Redirect(http.StatusSeeOther, s.path()+"#published-link")
}

// release stores a published room, which has the clues and not the picture. Nobody learns its play link.
func (d draftRoom) release(s *seat) error {
	snapshot := d.snapshot(s)
	if snapshot.Blank() {
		return domain.Refuse("draft.nothing_to_publish")
	}
	setup := puzzle.Setup{Puzzle: snapshot.Handout(), Published: true}
	if credits := snapshot.Credits; credits.Secret && credits.Title != "" {
		setup.Subject = new(domain.Say("puzzle.titled", "Title", credits.Title))
	}
	text, err := json.Marshal(setup)
	if err != nil {
		return err
	}
	published, err := s.server.hub.Create(s.ctx(), puzzleKind, s.visitor.id, string(text), nil)
	if err != nil {
		return err
	}
	defer published.Release()
	err = s.commit(func(time.Time) (room.Outcome, error) { return d.Publish(published.Watch, snapshot) })
	if _, refused := domain.Reason(err); refused { // so its link will never be known
		return errors.Join(err, published.Delete(s.ctx()))
	}
	// The draft shows only its latest link; the author's recent rooms keep the earlier ones.
	s.server.seatIn(s.Context, published, published.Watch).recordVisit()
	return err
}
