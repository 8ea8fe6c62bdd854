package format

import (
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// parseFreeNono reads a Nonogram element of FreeNono, whose lines are the solution in "x" and "_".
func parseFreeNono(e *element) (solved, error) {
	var picture nonogram.Grid
	for _, l := range e.all("line") {
		if stray := strings.Trim(l.content(), "xX_ \t\n"); stray != "" {
			return solved{}, l.refuse(domain.Say("format.stray_character", "Found", firstRune(stray)))
		}
		row := pictureRow(l.content(), false)
		if picture = append(picture, row); len(row) != picture.Width() {
			return solved{}, l.refuse(raggedRow(picture))
		}
	}
	p, err := fromPicture(picture)
	p.Title, p.Author = e.attr("name"), e.attr("author")
	return p, err
}
