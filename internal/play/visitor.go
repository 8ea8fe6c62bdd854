package play

import (
	"context"
	"crypto/rand"
	"errors"

	"github.com/grilla/grilla/internal/locale"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/internal/visitor"
)

// Visitor is whoever calls. There are no accounts: package visitor says how browsers make up a visitor.
type Visitor struct {
	// ID is their browser's. It is random, and a secret.
	ID string
	// Returning says that the browser brought the ID. One that keeps no cookie is somebody new each time.
	Returning bool
	// Script says that the caller is no browser: it sent no cookie, and wants no page. A student's link is enough for it.
	Script bool
	Lang   locale.Language // of the names in what they search and download
	Colour string          // the letter that they last chose to paint a nonogram with
	Zone   string          // the IANA name of their time zone, or "" for UTC

	// workingOn is set in a room that is this student's work. It is the ID of their copy, of which any room that they make from there is a fork.
	workingOn int64
}

// NewBrowserID returns the ID of a browser that has none.
func NewBrowserID() string { return rand.Text() }

// Tag names the browser in a room's log, which others may read, without giving the ID away.
func (v Visitor) Tag() string { return room.Tag(v.ID) }

// actor is who the log says made the visitor's moves.
func (v Visitor) actor() string {
	if !v.Returning {
		return ""
	}
	return v.Tag()
}

// made reports whether something that a browser created is the visitor's.
func (s *Service) made(ctx context.Context, v Visitor, creator string) (bool, error) {
	if !v.Returning || creator == "" {
		return false, nil
	}
	return stored(s.store.SameVisitor(ctx, v.ID, creator))
}

// Recognise returns the ID that a returning browser goes by from now on. One that has been signed out is somebody new.
// With keeps, the browser is sure to keep another ID, and so gets its own if it shares one.
func (s *Service) Recognise(ctx context.Context, id string, keeps bool) (string, error) {
	switch browser, err := stored(s.store.Browser(ctx, id)); {
	case err != nil:
		return "", err
	case browser.SignedOut:
		return NewBrowserID(), nil
	case browser.Shared && keeps:
		if own := NewBrowserID(); s.store.Split(ctx, id, own) == nil { // on a full disk the shared one serves
			return own, nil
		}
	}
	return id, nil
}

// Me returns the visitor's link for another browser, and how many have used it.
func (s *Service) Me(ctx context.Context, v Visitor) (visitor.Visitor, error) {
	return stored(s.store.Visitor(ctx, v.ID))
}

// EndInvitations ends every link to the visitor. With signOut, their other browsers become new visitors too.
func (s *Service) EndInvitations(ctx context.Context, v Visitor, signOut bool) error {
	return room.Unavailable(s.store.EndInvitations(ctx, v.ID, signOut))
}

// Invited reports whether the visitor is already the one whose invitation that is.
func (s *Service) Invited(ctx context.Context, v Visitor, invitation string) (already bool, err error) {
	inviter, err := s.store.Inviter(ctx, invitation)
	if err != nil {
		return false, invitationError(err)
	}
	return stored(s.store.SameVisitor(ctx, v.ID, inviter))
}

// Accept makes one visitor, for good, of the caller and of the one whose invitation that is.
func (s *Service) Accept(ctx context.Context, v Visitor, invitation string) error {
	return invitationError(s.store.Accept(ctx, v.ID, invitation))
}

func invitationError(err error) error {
	if errors.Is(err, room.ErrNotFound) {
		return notFound("rooms.no_invitation")
	}
	return room.Unavailable(err)
}

// Leave signs the visitor's browser out, and returns the ID of the new visitor that it is. Their other browsers keep everything.
func (s *Service) Leave(ctx context.Context, v Visitor) (id string, err error) {
	return stored(NewBrowserID(), s.store.SignOut(ctx, v.ID))
}
