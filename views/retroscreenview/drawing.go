package retroscreenview

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/grilla/grilla/domain/retroscreen"
	"github.com/grilla/grilla/internal/game/console"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
)

// DrawingFragments renders the touched rows of a drawing, and all that follows from any event.
func DrawingFragments(g *console.Game, parts []room.Part, watching bool) []views.Fragment {
	screen := g.Drawing.Screen()
	rows := screen.Rows()
	var fragments []views.Fragment
	for y, row := range rows {
		if slices.ContainsFunc(parts, func(p room.Part) bool { return p == room.Whole || p.Name == console.RowsPart && p.X <= y && y < p.Y }) {
			fragments = append(fragments, views.Fragment{ID: drawingRowID(y), View: drawingRow(drawingRowID(y), row)})
		}
	}
	if len(fragments) > len(rows)/2 {
		fragments = []views.Fragment{{ID: "screen", View: drawingScreen(rows)}}
	}
	fragments = append(fragments, views.Fragment{ID: "log", View: drawingLog(g)}, views.Fragment{ID: "figures", View: drawingFigures(screen, "")})
	if !watching {
		fragments = append(fragments, views.Fragment{ID: "history", View: views.UndoRedo(g.Drawing)})
	}
	return fragments
}

// DrawingAnswer shows the sender of help or list what they asked for. Any other outcome clears it.
func DrawingAnswer(outcome retroscreen.Outcome) views.Fragment {
	return views.Fragment{ID: "answer", View: drawingAnswer(outcome)}
}

// DrawingPastReply shows an earlier step to whoever asked for it.
func DrawingPastReply(past *play.PastScreen) templ.Component {
	return views.Reply([]views.Fragment{{ID: "past", View: drawingPastScreen(past)}, {ID: "past-command", View: drawingPastCommand(past)}})
}

func drawingRowID(y int) string { return "row-" + strconv.Itoa(y) }

// drawingRow writes a row's symbols with its empty pixels set apart. It is not
// templ, which would add spaces between them, and it ends in a newline so that
// a screen's text is the drawing.
func drawingRow(id, row string) templ.Component {
	var html strings.Builder
	html.WriteString("<div")
	if id != "" {
		html.WriteString(` id="` + id + `"`)
	}
	html.WriteString(">")
	for run := range retroscreen.Runs(row) {
		if run[0] == retroscreen.Empty {
			html.WriteString("<i>" + run + "</i>")
		} else {
			html.WriteString(templ.EscapeString(run))
		}
	}
	return templ.Raw(html.String() + "\n</div>")
}

// drawingRows is a whole screen. Only the live one, which is swapped row by row, has ids.
func drawingRows(rows []string, id func(y int) string) templ.Component {
	views := make([]templ.Component, len(rows))
	for y, row := range rows {
		views[y] = drawingRow(id(y), row)
	}
	return templ.Join(views...)
}

func drawingStill(screen retroscreen.Screen) templ.Component {
	return drawingRows(screen.Rows(), func(int) string { return "" })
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

// drawingExcerpt returns the start of a step, which may be a long script.
func drawingExcerpt(ctx context.Context, commands string) string {
	first, rest, isScript := strings.Cut(commands, "\n")
	if !isScript {
		return first
	}
	return views.T(ctx, "drawing.and_more", "First", first, "Count", strings.Count(rest, "\n")+1)
}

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
		downloads = append(downloads, views.Download{Format: format, Label: views.T(ctx, "drawing.format_"+format), Help: views.T(ctx, "drawing.file_"+format)})
	}
	return downloads
}
