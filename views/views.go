// Package views renders the app's pages and fragments. A view takes typed values
// and decides nothing. The package is the app's own, and no library: its names may change.
package views

import (
	"context"
	"net/url"
	"strconv"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/locale"
)

// Visitor is whom a view is rendered for. A fragment is shared by all who read
// one language and came by one link, so there only Lang and RoomPath are set.
type Visitor struct {
	Lang       locale.Language
	RoomPath   string // in a room, the link by which the visitor came
	Tag        string // the visitor's name in room logs
	Here       string // the page's own address
	Preference func(name string) string
}

type visitorKey struct{}

// In returns a context in which views are rendered for the visitor.
func (v Visitor) In(ctx context.Context) context.Context {
	return context.WithValue(ctx, visitorKey{}, &v)
}

func visitor(ctx context.Context) *Visitor { return ctx.Value(visitorKey{}).(*Visitor) }

func movesPath(ctx context.Context) string { return visitor(ctx).RoomPath + "/moves" }

// t tells a message of the catalogue in the visitor's language.
func t(ctx context.Context, key string, pairs ...any) string {
	return tell(ctx, domain.Say(key, pairs...))
}

func tell(ctx context.Context, message domain.Message) string { return visitor(ctx).Lang.Tell(message) }

// Form is what a page's forms show: what was typed, or the address's query, and why it was refused.
type Form struct {
	Values  url.Values
	Refusal *domain.Message
}

// value returns what was typed in a field, or fallback if the field was not sent.
func (f Form) value(field, fallback string) string {
	if f.Values.Has(field) {
		return f.Values.Get(field)
	}
	return fallback
}

// arg returns what was typed in a field "arg" of a refused move, or else the fallback.
func (f Form) arg(move string, index, fallback int) string {
	if args := f.Values["arg"]; f.Values.Get("move") == move && index < len(args) {
		return args[index]
	}
	return strconv.Itoa(fallback)
}
