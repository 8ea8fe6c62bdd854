package retroscreenview

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/a-h/templ"

	"github.com/grilla/grilla/domain/retroscreen"
)

// row is one row of a screen.
type row []retroscreen.Cell

func rowsOf(screen retroscreen.Screen) (rows []row) {
	for _, cells := range screen.Cells() {
		rows = append(rows, cells)
	}
	return rows
}

func rowID(y int) string { return "row-" + strconv.Itoa(y) }

// view sets empty pixels apart in <i>, those that do not show their figure's symbol in a <span> that names it, and a
// character that takes two cells in a <b>, or one that has marks in a <u>: drawing-screen.js reads that back. It is
// not templ, which would add spaces between them, and it ends in a newline so that a screen's text is the drawing.
func (r row) view(id string) templ.Component {
	var html strings.Builder
	html.WriteString("<div")
	if id != "" {
		html.WriteString(` id="` + id + `"`)
	}
	if slices.ContainsFunc(r, func(c retroscreen.Cell) bool { return c.Unicode != c.Text }) {
		var unicode strings.Builder
		for _, c := range r {
			unicode.WriteString(c.Unicode)
		}
		html.WriteString(` data-unicode="` + templ.EscapeString(strings.TrimRight(unicode.String(), " ")) + `"`)
	}
	html.WriteString(">")
	for len(r) > 0 {
		f, n := r[0].Figure, 1
		for n < len(r) && r[n].Figure == f {
			n++
		}
		switch run := r[:n]; {
		case f == nil:
			html.WriteString("<i>" + strings.Repeat(string(retroscreen.Empty), n) + "</i>")
		case !slices.ContainsFunc(run, func(c retroscreen.Cell) bool { return c.Text != f.Symbol() }):
			html.WriteString(templ.EscapeString(strings.Repeat(f.Symbol(), n)))
		default:
			html.WriteString(`<span data-of="` + templ.EscapeString(f.Symbol()) + `">`)
			run.writeCharacters(&html)
			html.WriteString("</span>")
		}
		r = r[n:]
	}
	return templ.Raw(html.String() + "\n</div>")
}

func (r row) writeCharacters(html *strings.Builder) {
	for x, c := range r {
		switch text := templ.EscapeString(c.Text); {
		case x+1 < len(r) && r[x+1].Text == "":
			html.WriteString("<b>" + text + "</b>")
		case utf8.RuneCountInString(c.Text) > 1:
			html.WriteString("<u>" + text + "</u>")
		default:
			html.WriteString(text)
		}
	}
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
