package retroscreenview

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/grilla/grilla/domain/retroscreen"
	"github.com/grilla/grilla/internal/game/console"
	"github.com/grilla/grilla/internal/plaintext"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
)

// DrawingFragments renders the touched rows of a drawing, and all that follows from any event.
func DrawingFragments(g *console.Game, parts []room.Part, watching bool) []views.Fragment {
	screen := g.Drawing.Screen()
	rows, whole := rowsOf(screen), slices.Contains(parts, room.Whole)
	var fragments []views.Fragment
	for y, row := range rows {
		if slices.ContainsFunc(parts, func(p room.Part) bool { return p.Name == console.RowsPart && p.X <= y && y < p.Y }) {
			fragments = append(fragments, views.Fragment{ID: rowID(y), View: row.view(rowID(y))})
		}
	}
	if whole || len(fragments) > len(rows)/2 {
		fragments = []views.Fragment{{ID: "screen", View: drawingScreen(screen, rows)}}
	}
	if whole { // the size may have changed
		fragments = append(fragments, views.TitleFragment(g.Title()), views.Fragment{ID: "rulers", View: drawingRulers(screen)})
		if !watching {
			fragments = append(fragments, views.Fragment{ID: "size-fields", View: drawingSizeFields(screen, views.Form{})})
		}
	}
	fragments = append(fragments, views.Fragment{ID: "log", View: drawingLog(g)}, views.Fragment{ID: "figures", View: drawingFigures(screen, "")})
	if !watching {
		fragments = append(fragments, views.Fragment{ID: "history", View: views.UndoRedo(g.Drawing)})
	}
	return fragments
}

// DrawingAnswer shows the sender of help or list what they asked for, and of an idle command that it was one. Any other outcome clears it.
func DrawingAnswer(outcome retroscreen.Outcome) views.Fragment {
	idle := outcome.Event == "" && outcome.Help == nil && outcome.List == nil && !outcome.Exit
	return views.Fragment{ID: "answer", View: drawingAnswer(outcome, idle)}
}

// DrawingPastReply shows an earlier step to whoever asked for it.
func DrawingPastReply(past *play.PastScreen) templ.Component {
	return views.Reply([]views.Fragment{
		{ID: "past", View: drawingPastScreen(past)}, {ID: "past-command", View: drawingPastCommand(past)}, {ID: "past-step", View: drawingPastStep(past)},
	})
}

func drawingSize(width, height int) string { return fmt.Sprintf("across-%d down-%d", width, height) }

// drawingMarks returns how far apart a ruler's numbers are, so that at most that many fit its length.
func drawingMarks(length, most int) int {
	for _, apart := range []int{1, 5, 10} {
		if length <= apart*most {
			return apart
		}
	}
	return 20
}

// drawingExcerpt returns the start of a step, which may be a long script, without the comments that hold what followed from it.
func drawingExcerpt(ctx context.Context, event string) string {
	first, _, _ := strings.Cut(event, "\n")
	first = plaintext.Shorten(first, 120)
	if more := strings.Count(event, "\n") - strings.Count(event, "\n#"); more > 0 {
		return views.T(ctx, "drawing.and_more", "First", first, "Count", more)
	}
	return first
}

// figureData is what scripts need of a figure in the list.
func figureData(f *retroscreen.Figure) templ.OrderedAttributes {
	box := f.Bounds()
	data := templ.OrderedAttributes{{Key: "data-box", Value: fmt.Sprint(box.Min.X, box.Min.Y, box.Dx(), box.Dy())}, {Key: "data-kind", Value: string(f.Kind())}}
	add := func(key, value string) { data = append(data, templ.KV[string, any]("data-"+key, value)) }
	add("id", f.ID())
	if f.HasWords() {
		add("words", f.Words())
	}
	if f.Title() != "" {
		add("title", f.Title())
	}
	labelAt, placed := f.LabelAt()
	if f.Style() != "" {
		stroke, place := map[bool]string{false: "solid", true: "dashed"}[f.Dashed()], map[bool]string{false: "centred", true: "aligned"}[placed]
		add("look", strings.Join([]string{f.Style(), stroke, place, f.Heads()}, " "))
	}
	if from, to := f.Ends(); f.IsConnector() {
		add("ends", from+" "+to)
		add("way", spelled(f.Way()...))
	}
	if via := f.Via(); via != nil {
		add("via", spelled(via...))
	}
	if placed && f.IsConnector() {
		add("label", spelled(labelAt))
	}
	return data
}

func spelled(points ...image.Point) string {
	var numbers []string
	for _, p := range points {
		numbers = append(numbers, fmt.Sprint(p.X, p.Y))
	}
	return strings.Join(numbers, " ")
}

// figureNames has a screen's figures by their symbols, to tell them apart in the list.
type figureNames map[string]*retroscreen.Figure

func namesOf(screen retroscreen.Screen) figureNames {
	names := figureNames{}
	for _, f := range screen.Figures() {
		names[f.Symbol()] = f
	}
	return names
}

// of names a text or a box by its words, and a connector by its ends too.
func (names figureNames) of(f *retroscreen.Figure) string {
	name := caption(f, 40)
	if from, to := f.Ends(); from+to != "" {
		sign := map[string]string{"end": " → ", "start": " ← ", "both": " ↔ ", "none": " – "}[f.Heads()]
		return strings.TrimSuffix(strings.Trim(names.end(from)+sign+names.end(to), " –")+" · "+name, " · ")
	}
	return cmp.Or(name, fmt.Sprintf("%d×%d", f.Bounds().Dx(), f.Bounds().Dy()))
}

// end names a connector's end by the words that the drawing shows for it, which for a lifeline are its box's.
func (names figureNames) end(symbol string) string {
	f := names[symbol]
	if f != nil && f.Kind() == "lifeline" {
		box, _ := f.Ends()
		f = cmp.Or(names[box], f)
	}
	if f == nil {
		return symbol
	}
	return cmp.Or(caption(f, 16), symbol)
}

// caption returns the start of a figure's label, or else of its title, in one row.
func caption(f *retroscreen.Figure, length int) string {
	label := strings.Join(strings.Fields(strings.ReplaceAll(f.Words(), `\n`, " ")), " ")
	return plaintext.Shorten(cmp.Or(label, f.Title()), length)
}

// commandNames is for telling a pasted script from a diagram.
func commandNames() string { return strings.Trim(fmt.Sprint(retroscreen.Commands()), "[]") }

// drawingShared reports whether more than one person has played the entries.
func drawingShared(entries []console.Entry) bool {
	actors := map[string]bool{}
	for _, entry := range entries {
		actors[entry.Actor] = true
	}
	delete(actors, "")
	return len(actors) > 1
}

func drawingDownloads(ctx context.Context) (downloads []views.Download) {
	for _, format := range retroscreen.Formats() {
		rare := !slices.Contains([]string{"txt", "script", "png"}, format)
		downloads = append(downloads, views.Download{Format: format, Label: views.T(ctx, "drawing.format_"+format), Help: views.T(ctx, "drawing.file_"+format), Rare: rare})
	}
	return downloads
}
