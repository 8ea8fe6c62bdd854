package play

import (
	"context"
	"errors"

	"github.com/grilla/grilla/internal/room"
)

// Invitation returns the secret that makes another browser this visitor. With renew, the former one ends.
func (s *Service) Invitation(ctx context.Context, v Visitor, renew bool) (secret string, err error) {
	return s.store.Invitation(ctx, v.ID, renew)
}

// Inviter returns the ID of the visitor whose invitation that is.
func (s *Service) Inviter(ctx context.Context, secret string) (id string, err error) {
	if id, err = s.store.Inviter(ctx, secret); errors.Is(err, room.ErrNotFound) {
		err = notFound("rooms.no_invitation")
	}
	return id, err
}

// Accept joins what the visitor has to what the inviter has, and returns the ID that both go by from now on.
func (s *Service) Accept(ctx context.Context, v Visitor, secret string) (id string, err error) {
	if id, err = s.Inviter(ctx, secret); err != nil || id == v.ID {
		return id, err
	}
	return id, s.store.Merge(ctx, v.ID, id)
}
