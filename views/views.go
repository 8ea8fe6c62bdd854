// Package views renders what the app's pages share: the layout, a room's frame and the
// controls. Each game has a package of its own below. A view takes typed values and decides nothing.
package views

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strconv"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/lan"
	"github.com/grilla/grilla/internal/locale"
)

// Visitor is whom a view is rendered for. A fragment is shared by all who read
// one language and came by one link, so there only Lang and RoomPath are set.
type Visitor struct {
	Lang       locale.Language
	RoomPath   string // in a room, the link by which the visitor came
	Tag        string // the visitor's name in room logs
	Zone       string // the time zone that the server knows them by
	Here       string // the page's own address
	System     System
	Projector  bool       // the page is for a whole room to see, so it leads nowhere
	Network    *lan.State // for a browser that may change it
	Preference func(name string) string
	MaxUpload  int             // in bytes
	Refusal    *domain.Message // of a form that could not even be read
}

type visitorKey struct{}

// In returns a context in which views are rendered for the visitor.
func (v Visitor) In(ctx context.Context) context.Context {
	return context.WithValue(ctx, visitorKey{}, &v)
}

// VisitorOf returns whom a view is being rendered for.
func VisitorOf(ctx context.Context) *Visitor { return ctx.Value(visitorKey{}).(*Visitor) }

// MovesPath returns where the moves of the room on view are sent.
func MovesPath(ctx context.Context) string { return VisitorOf(ctx).RoomPath + "/moves" }

// T tells a message of the catalogue in the visitor's language.
func T(ctx context.Context, key string, pairs ...any) string {
	return Tell(ctx, domain.Say(key, pairs...))
}

// Tell tells a message in the visitor's language.
func Tell(ctx context.Context, message domain.Message) string {
	return VisitorOf(ctx).Lang.Tell(message)
}

// Form is what a page's forms show: what was typed, or the address's query, and why it was refused.
type Form struct {
	Values  url.Values
	Upload  string // the text of a refused file, which a page cannot choose again
	Refusal *domain.Message
}

// Text returns the content of the textarea that stands in for the form's file. A browser
// drops the first line break of a textarea, so one goes before it: a blank line may count.
func (f Form) Text(field string) string {
	if text := cmp.Or(f.Upload, f.Values.Get(field)); text != "" && f.Values.Has(field) {
		return "\n" + text
	}
	return ""
}

// Value returns what was typed in a field, or fallback if the field was not sent.
func (f Form) Value(field, fallback string) string {
	if f.Values.Has(field) {
		return f.Values.Get(field)
	}
	return fallback
}

// Arg returns what was typed in a field "arg" of a refused move, or else the fallback.
func (f Form) Arg(move string, index, fallback int) string {
	if args := f.Values["arg"]; f.Values.Get("move") == move && index < len(args) {
		return args[index]
	}
	return strconv.Itoa(fallback)
}

// Stopwatch writes a time as a stopwatch does.
func Stopwatch(d time.Duration) string {
	seconds := int(d.Seconds())
	if seconds < 3600 {
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
}
