package views

import (
	"context"
	"io"

	"github.com/a-h/templ"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/room"
)

// Fragment is the whole state of one element of a page.
type Fragment struct {
	id   string // of the element, which is the view's root
	view templ.Component
	svg  bool // the element lives inside an <svg>
}

// Frame swaps fragments into a page, unless it already shows a later stamp: see room.js.
func Frame(frame room.Frame, fragments []Fragment) templ.Component {
	swapped := partials(fragments, " stamp:"+frame.Stamp.String())
	if frame.People == 0 {
		return swapped
	}
	return templ.Join(swapped, Reply([]Fragment{{id: "people", view: people(frame.People)}}))
}

// Reply swaps fragments into a page whatever its stamp.
func Reply(fragments []Fragment) templ.Component { return partials(fragments, "") }

// Notice shows a refusal in the page's notice.
func Notice(reason domain.Message) templ.Component {
	return Reply([]Fragment{{id: "notice", view: notice(Form{Refusal: &reason})}})
}

// partials morphs each element in place, which keeps focus, typed text and a click in progress.
func partials(fragments []Fragment, modifiers string) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		for _, f := range fragments {
			start, end := `">`, `</hx-partial>`
			if f.svg { // the parser needs the <svg> to choose the namespace, and htmx then strips it
				start, end = ` strip:true"><svg>`, `</svg>`+end
			}
			start = `<hx-partial id="` + templ.EscapeString(f.id) + `" hx-swap="outerMorph` + modifiers + start
			if err := templ.Join(templ.Raw(start), f.view, templ.Raw(end)).Render(ctx, w); err != nil {
				return err
			}
		}
		return nil
	})
}
