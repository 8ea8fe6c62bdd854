package retroscreenview

import (
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/grilla/grilla/domain/retroscreen"
)

// row is one row of a screen: whose its pixels are, what they show, and what they would in box-drawing characters.
type row struct{ symbols, plain, unicode string }

func rowsOf(screen retroscreen.Screen) []row {
	symbols, plain, unicode := screen.Symbols(), screen.PlainRows(), screen.UnicodeRows()
	rows := make([]row, len(symbols))
	for y := range rows {
		rows[y] = row{symbols[y], plain[y], unicode[y]}
	}
	return rows
}

func rowID(y int) string { return "row-" + strconv.Itoa(y) }

// view sets empty pixels apart in <i>, and those that do not show their figure's symbol in a <span> that names it:
// drawing-screen.js reads that back. It is not templ, which would add spaces between them, and it ends in a
// newline so that a screen's text is the drawing.
func (r row) view(id string) templ.Component {
	var html strings.Builder
	html.WriteString("<div")
	if id != "" {
		html.WriteString(` id="` + id + `"`)
	}
	if r.unicode != r.plain {
		html.WriteString(` data-unicode="` + templ.EscapeString(strings.TrimRight(r.unicode, " ")) + `"`)
	}
	html.WriteString(">")
	rest := []rune(r.plain)
	for run := range retroscreen.Runs(r.symbols) {
		switch shown := string(rest[:len(run)]); {
		case run[0] == retroscreen.Empty:
			html.WriteString("<i>" + run + "</i>")
		case shown == run:
			html.WriteString(templ.EscapeString(run))
		default:
			html.WriteString(`<span data-of="` + templ.EscapeString(run[:1]) + `">` + templ.EscapeString(shown) + "</span>")
		}
		rest = rest[len(run):]
	}
	return templ.Raw(html.String() + "\n</div>")
}

// drawingRows is a whole screen. Only the live one, which is swapped row by row, has ids.
func drawingRows(rows []row, id func(y int) string) templ.Component {
	views := make([]templ.Component, len(rows))
	for y, row := range rows {
		views[y] = row.view(id(y))
	}
	return templ.Join(views...)
}

func drawingStill(screen retroscreen.Screen) templ.Component {
	return drawingRows(rowsOf(screen), func(int) string { return "" })
}
