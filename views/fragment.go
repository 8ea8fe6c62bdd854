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
	ID   string // of the element, which is the view's root
	View templ.Component
	SVG  bool // the element lives inside an <svg>
}

// Frame swaps fragments into a page, unless it already shows a later stamp: see room.js.
func Frame(frame room.Frame, fragments []Fragment) templ.Component {
	swapped := partials(fragments, " stamp:"+frame.Stamp.String())
	if frame.People == 0 {
		return swapped
	}
	return templ.Join(swapped, Reply([]Fragment{{ID: "people", View: people(frame.People)}}))
}

// Reply swaps fragments into a page whatever its stamp.
func Reply(fragments []Fragment) templ.Component { return partials(fragments, "") }

// Refusal shows a refusal in the page's notice.
func Refusal(reason domain.Message) templ.Component {
	return Reply([]Fragment{{ID: "notice", View: notice(&reason, false)}})
}

// partials morphs each element in place, which keeps focus, typed text and a click in progress.
func partials(fragments []Fragment, modifiers string) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		ctx = templ.InitializeContext(ctx) // once, and not by each fragment
		for _, f := range fragments {
			start, end := `">`, `</hx-partial>`
			if f.SVG { // the parser needs the <svg> to choose the namespace, and htmx then strips it
				start, end = ` strip:true"><svg>`, `</svg>`+end
			}
			start = `<hx-partial id="` + templ.EscapeString(f.ID) + `" hx-swap="outerMorph` + modifiers + start
			if err := templ.Join(templ.Raw(start), f.View, templ.Raw(end)).Render(ctx, w); err != nil {
				return err
			}
		}
		return nil
	})
}
