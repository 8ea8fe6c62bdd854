package format

import (
	"regexp"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

const (
	paintedMarks = "1xX#█■▓◼◾▪●⬛⚫"
	blankMarks   = "0._·□░◻◽▫○⬜⚪"
)

var (
	pictureLine = regexp.MustCompile(`^[\s,;"'` + paintedMarks + blankMarks + `]*$`)
	wholeBit    = regexp.MustCompile(`\b([01])\.0\b`)
	commas      = strings.NewReplacer(";", ",", "\t", ",")
	// severalCells tells a row with a wrong cell from a title.
	severalCells = regexp.MustCompile(`(?:\b[01]\b.*){2}|^\S*[01]{3}\S*\s*$|^\S*(?:#\.|\.#|##)\S*#\S*\s*$`)
)

// typedPicture reads a solution drawn in 0 and 1 or the like: bare, as a spreadsheet
// saves it, or as a program's one table. It has no rows if the text is no picture.
func typedPicture(doc document, tables []group) (solved, error) {
	var rows []line
	var above []string // the bare numbers before the first row
	if len(tables) == 1 && tables[0].closed {
		for _, item := range items(tables[0].line) {
			rows = append(rows, line{text: unwrapped.Replace(item.text), number: item.number})
		}
	} else if len(doc.lines) <= maxBareLines {
		for i, raw := range strings.Split(doc.text, "\n") { // untrimmed, as a tab may part empty cells
			switch l := (line{text: raw, number: i + 1}); {
			case strings.Trim(raw, " ") == "":
			case pictureLine.MatchString(raw) || severalCells.MatchString(raw) || rows != nil && !prose.MatchString(raw):
				rows = append(rows, l)
			case !word.MatchString(raw):
				above = append(above, labelNumber.FindAllString(raw, 3)...)
			}
		}
	}
	wrong := slices.DeleteFunc(slices.Clone(rows), func(l line) bool { return pictureLine.MatchString(l.text) })
	if len(wrong) == 1 && len(rows) > 2 && !slices.ContainsFunc(rows, func(l line) bool { return l != wrong[0] && len(pictureRow(l.text, false)) < 3 }) {
		found := strings.Trim(wrong[0].text, " \t,;"+paintedMarks+blankMarks)
		return solved{}, wrong[0].refuse(domain.Say("format.bad_bit", "Found", excerpt(found)))
	}
	if len(rows) < 2 || len(wrong) > 0 {
		return solved{}, nil
	}
	all := joined(rows).text
	inks := slices.DeleteFunc([]rune(strings.ReplaceAll(paintedMarks, "x", "")), func(ink rune) bool { return !strings.ContainsRune(strings.ToUpper(all), ink) })
	if len(inks) != 1 {
		return solved{}, nil
	}
	var picture nonogram.Grid
	byField := !strings.ContainsAny(all, blankMarks) && strings.ContainsAny(all, ",;\t")
	if !byField && !strings.ContainsAny(all, blankMarks+"1") && strings.Contains(all, " ") {
		return solved{}, guess{domain.Refuse("format.spaces_as_cells")}
	}
	for _, l := range rows {
		row := pictureRow(l.text, byField)
		if len(row) == 0 {
			continue
		}
		if picture = append(picture, row); len(row) != picture.Width() {
			err := l.refuse(raggedRow(picture))
			if picture.Width() < 3 {
				err = guess{err}
			}
			return solved{}, err
		}
	}
	if picture.Width() < 2 || slices.ContainsFunc(above, func(n string) bool { return atoi(n) != picture.Width() && atoi(n) != picture.Height() }) {
		return solved{}, nil
	}
	return fromPicture(picture)
}

// pictureRow reads a cell from each mark or, where blank cells are left empty, from each field.
func pictureRow(text string, byField bool) (row []nonogram.Cell) {
	if byField {
		for field := range strings.SplitSeq(commas.Replace(text), ",") {
			row = append(row, shade(strings.ContainsAny(field, paintedMarks)))
		}
		return row
	}
	for _, mark := range wholeBit.ReplaceAllString(text, "$1") {
		if strings.ContainsRune(paintedMarks+blankMarks, mark) {
			row = append(row, shade(strings.ContainsRune(paintedMarks, mark)))
		}
	}
	return row
}
