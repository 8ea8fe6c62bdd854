package console

import (
	"slices"
	"strings"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/retroscreen"
	"github.com/grilla/grilla/internal/plaintext"
	"github.com/grilla/grilla/internal/room"
)

const (
	// freshWords is how long after somebody wrote some words another's count as a clash, and not as a later correction.
	freshWords = 5 * time.Minute
	// quoted is how much of a step, or of some words, a notice repeats.
	quoted = 80
	// otherActor is the argument of a clash's notice that says whose work was lost.
	otherActor = "Other"
)

// Clashed returns who played the event and whose work it undid or replaced, if it did so to somebody else's.
func (e Entry) Clashed() (actors []string) {
	if n := len(e.Notices); n > 0 && e.Notices[n-1].Args[otherActor] != "" {
		return []string{e.Actor, e.Notices[n-1].Args[otherActor]}
	}
	return nil
}

// clash returns the notice for an event that has just undone somebody else's step, or replaced their fresh words.
// It looks no further back than the console does.
func (g *Game) clash(event room.Event, before retroscreen.Screen) (domain.Message, bool) {
	isOthers := func(e Entry) bool { return e.Actor != event.Actor && e.Actor != "" && event.Actor != "" }
	words := strings.SplitN(firstLine(event.Text), " ", 3)
	switch command := words[0]; command {
	case "undo":
		if steps := g.standing(); len(steps) > 0 && isOthers(steps[0]) {
			return domain.Say("drawing.undid_other", "Step", plaintext.Shorten(firstLine(steps[0].Text), quoted), otherActor, steps[0].Actor), true
		}
	case "label", "title":
		steps, start := g.standing(), command+" "+words[1]+" "
		i := slices.IndexFunc(steps, func(e Entry) bool { return strings.HasPrefix(firstLine(e.Text)+" ", start) })
		if i < 0 || !isOthers(steps[i]) || event.At.Sub(steps[i].At) > freshWords {
			break
		}
		old := strings.TrimPrefix(firstLine(steps[i].Text)+" ", start)
		if slices.ContainsFunc(before.Figures(), func(f *retroscreen.Figure) bool {
			return f.Symbol() == words[1] && old != "" && (f.Words()+" " == old || f.Title()+" " == old)
		}) {
			replacement := strings.Join(words[2:], "")
			return domain.Say("drawing.replaced_words", "Old", plaintext.Shorten(strings.TrimSpace(old), quoted), "New", plaintext.Shorten(replacement, quoted), otherActor, steps[i].Actor), true
		}
	}
	return domain.Message{}, false
}

// standing returns the console's steps that are not undone, the latest first.
func (g *Game) standing() (steps []Entry) {
	var undone []Entry
	for _, entry := range g.Console() {
		switch {
		case entry.Text == "undo" && len(steps) > 0:
			steps, undone = steps[:len(steps)-1], append(undone, steps[len(steps)-1])
		case entry.Text == "redo" && len(undone) > 0:
			steps, undone = append(steps, undone[len(undone)-1]), undone[:len(undone)-1]
		case entry.Text == "undo", entry.Text == "redo": // of a step that is older than the console
			steps = nil
		default:
			steps, undone = append(steps, entry), nil
		}
	}
	slices.Reverse(steps)
	return steps
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
