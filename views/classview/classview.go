// Package classview renders a class: the choice of its tasks, the teacher's page, the projector, and a student's way in and own page.
package classview

import (
	"context"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/a-h/templ"

	"github.com/grilla/grilla/internal/class"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/views"
)

// Frame is what the pages of a class show around it.
type Frame struct {
	views.Form
	Origin string // the scheme and host of links to share
	Local  bool   // links with that origin work on this computer alone
}

// poll makes an element ask its address for fragments again and again: see poll.js.
// What a class shows depends on who asks and on the time, so no shared frame could hold it.
func poll(address string, every time.Duration) templ.Attributes {
	return templ.Attributes{"hx-get": address, "hx-trigger": "load, every " + every.String(), "hx-sync": "drop", "hx-swap": "none", "hx-config": "timeout:5000"}
}

func id(student int64) string { return strconv.FormatInt(student, 10) }

func taskName(ctx context.Context, place int, task class.Task) string {
	return strconv.Itoa(place+1) + ". " + views.Tell(ctx, task.Title)
}

// facts returns a result's figures in a line.
func facts(ctx context.Context, r game.Result) string {
	var facts []string
	if r.Seconds != nil && *r.Seconds > 0 {
		facts = append(facts, views.Stopwatch(time.Duration(*r.Seconds)*time.Second))
	}
	if r.Helps != nil && *r.Helps > 0 {
		facts = append(facts, views.T(ctx, "class.helps", "Count", *r.Helps))
	}
	if r.Ticks != nil {
		facts = append(facts, views.T(ctx, "class.ticks", "Count", *r.Ticks))
	}
	return strings.Join(facts, " · ")
}

// outcome returns a student's work in a few words, for a table.
func outcome(ctx context.Context, work class.Work) string {
	state := views.Tell(ctx, work.State)
	if work.Result.Finished() {
		state = "✓ " + views.T(ctx, "class.done")
	} else if work.Result.Progress != nil {
		state = percent(*work.Result.Progress)
	}
	if facts := facts(ctx, work.Result); facts != "" {
		return state + " · " + facts
	}
	return state
}

func percent(progress float64) string { return strconv.Itoa(int(progress*100+0.5)) + "%" }

// joinQR names the origin in its image's address, so that a page which is brought up to date fetches the new code.
func joinQR(f Frame, code string) string {
	return "/join/" + code + "/qr.png?at=" + url.QueryEscape(f.Origin)
}
