package views

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/grilla/grilla/domain/retroscreen"
	"github.com/grilla/grilla/internal/game/drawing"
	"github.com/grilla/grilla/internal/room"
)

// DrawingPast is a drawing as it was after one of its steps.
type DrawingPast struct {
	Step     int
	Commands string // of that step
	Screen   retroscreen.Screen
}

// DrawingFragments draws the touched rows of a drawing, and all that follows from any event.
func DrawingFragments(g *drawing.Game, parts []room.Part, watching bool) []Fragment {
	screen := g.Drawing.Screen()
	rows := screen.Rows()
	var fragments []Fragment
	for y, row := range rows {
		if slices.ContainsFunc(parts, func(p room.Part) bool { return p == room.Whole || p.Name == drawing.RowsPart && p.X <= y && y < p.Y }) {
			fragments = append(fragments, Fragment{id: drawingRowID(y), view: drawingRow(drawingRowID(y), row)})
		}
	}
	if len(fragments) > len(rows)/2 {
		fragments = []Fragment{{id: "screen", view: drawingScreen(rows)}}
	}
	fragments = append(fragments, Fragment{id: "log", view: drawingLog(g)}, Fragment{id: "figures", view: drawingFigures(screen, "")})
	if !watching {
		fragments = append(fragments, Fragment{id: "history", view: undoRedo(g.Drawing)})
	}
	return fragments
}

// DrawingAnswer shows the sender of help or list what they asked for. Any other outcome clears it.
func DrawingAnswer(outcome retroscreen.Outcome) Fragment {
	return Fragment{id: "answer", view: drawingAnswer(outcome)}
}

// DrawingPastReply shows an earlier step to whoever asked for it.
func DrawingPastReply(past *DrawingPast) templ.Component {
	return Reply([]Fragment{{id: "past", view: drawingPastScreen(past)}, {id: "past-command", view: drawingPastCommand(past)}})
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
	return t(ctx, "drawing.and_more", "First", first, "Count", strings.Count(rest, "\n")+1)
}

// drawingShared reports whether more than one person has played the entries.
func drawingShared(entries []drawing.Entry) bool {
	actors := map[string]bool{}
	for _, entry := range entries {
		actors[entry.Actor] = true
	}
	delete(actors, "")
	return len(actors) > 1
}

func drawingDownloads(ctx context.Context) (downloads []download) {
	for _, format := range retroscreen.Formats() {
		downloads = append(downloads, download{format, t(ctx, "drawing.format_"+format), t(ctx, "drawing.file_"+format)})
	}
	return downloads
}
