// Package visitor is the model of who owns rooms and records.
//
// A cookie names a browser, and all that a browser makes, opens or earns is stored under its ID. A visitor is a set of
// browsers, at first of one, and owns all that any of them has. Linking joins two sets for good and moves nothing,
// so it works in any order, and no request that is under way can be left behind.
package visitor

import "context"

// Browser is what is known of one cookie.
type Browser struct {
	// SignedOut says that the cookie no longer speaks for its visitor, who keeps all that it made.
	SignedOut bool
	// Shared says that several browsers may hold this one ID, as linking gave them up to schema 0004.
	Shared bool
}

// Visitor is the owner of rooms and records, as one of their browsers sees them.
type Visitor struct {
	// Invitation is the secret that links another browser to them.
	Invitation string
	// Others counts their other browsers that are signed in.
	Others int
}

// Store keeps visitors, each found by the ID of any of their browsers.
type Store interface {
	Browser(ctx context.Context, id string) (Browser, error)
	// SameVisitor reports whether two browsers are one visitor's.
	SameVisitor(ctx context.Context, browser, other string) (bool, error)
	// Visitor returns a browser's visitor, who gets an invitation if they have none.
	Visitor(ctx context.Context, browser string) (Visitor, error)
	// EndInvitations ends every invitation of a browser's visitor. With signOut, it also signs their other browsers out.
	EndInvitations(ctx context.Context, browser string, signOut bool) error
	// Inviter returns a browser of the visitor whose invitation that is.
	Inviter(ctx context.Context, invitation string) (browser string, err error)
	// Accept makes one visitor of a browser's and of the one whose invitation that is.
	Accept(ctx context.Context, browser, invitation string) error
	// SignOut ends a browser's cookie, and signs it out as any student too.
	SignOut(ctx context.Context, browser string) error
	// Split gives a browser whose ID is shared a new one, which is the same visitor and the same students.
	Split(ctx context.Context, shared, own string) error
}
