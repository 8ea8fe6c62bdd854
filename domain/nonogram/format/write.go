package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// Format names a format that [Write] writes.
type Format string

// The formats. [Read] reads back all but PNG and SVG, which are sheets to print.
const (
	JSON     Format = "json"
	Prolog   Format = "pl"
	Non      Format = "non"
	XML      Format = "xml"
	Olsak    Format = "g"
	Nin      Format = "nin"
	MK       Format = "mk"
	CWD      Format = "cwd"
	Tatham   Format = "tatham"
	PuzzLink Format = "puzzlink"
	PBM      Format = "pbm"
	PNG      Format = "png"
	SVG      Format = "svg"
)

const plainText = "text/plain; charset=utf-8"

type writer struct {
	format               Format
	extension, mediaType string
	keepsStart           bool
	write                func(solved) ([]byte, error)
}

var writers = []writer{
	{JSON, ".json", "application/json", true, infallible(writeJSON)},
	{Prolog, ".pl", plainText, true, infallible(writeProlog)},
	{Non, ".non", plainText, false, infallible(writeNon)},
	{XML, ".xml", "application/xml", false, infallible(writeXML)},
	{Olsak, ".g", plainText, false, infallible(writeOlsak)},
	{Nin, ".nin", plainText, false, infallible(writeNin)},
	{MK, ".mk", plainText, false, infallible(writeMK)},
	{CWD, ".cwd", plainText, false, infallible(writeCWD)},
	{Tatham, ".txt", plainText, true, infallible(writeTatham)},
	{PuzzLink, ".txt", plainText, false, writePuzzLink},
	{PBM, ".pbm", "image/x-portable-bitmap", false, writePBM},
	{PNG, ".png", "image/png", true, writePNG},
	{SVG, ".svg", "image/svg+xml", true, infallible(writeSVG)},
}

func infallible(write func(solved) string) func(solved) ([]byte, error) {
	return func(p solved) ([]byte, error) { return []byte(write(p)), nil }
}

// Formats returns every Format.
func Formats() []Format {
	formats := make([]Format, len(writers))
	for i, w := range writers {
		formats[i] = w.format
	}
	return formats
}

// NeedsSolution reports whether the format holds a solution in place of the clues.
func (f Format) NeedsSolution() bool { return f == PBM }

// KeepsSolution reports whether the format holds the solution that [Write] is given.
func (f Format) KeepsSolution() bool { return f == JSON || f == Non || f == XML || f == PBM }

// KeepsColours reports whether the format holds a colour puzzle. [Write] refuses one in any other.
func (f Format) KeepsColours() bool { return slices.Contains(colourFormats, f) }

var colourFormats = []Format{JSON, Non, XML, Olsak, PNG, SVG}

// Losses tells what the format cannot hold of a puzzle.
func (f Format) Losses(p nonogram.Puzzle) (notices []domain.Message) {
	if !f.KeepsStart() && hasMarks(p.Start) {
		notices = append(notices, domain.Say("format.start_dropped", "Format", f))
	}
	if missing := missingGlyphs(f, tidyCredits(p)); missing != "" {
		notices = append(notices, domain.Say("format.no_glyph", "Found", missing))
	}
	return notices
}

// KeepsStart reports whether the format holds a puzzle's starting cells.
func (f Format) KeepsStart() bool {
	w, err := f.writer()
	return err == nil && w.keepsStart
}

func (f Format) writer() (writer, error) {
	var names []string
	for _, w := range writers {
		if w.format == f {
			return w, nil
		}
		names = append(names, string(w.format))
	}
	return writer{}, domain.Refuse("format.no_such_format", "Found", excerpt(string(f)), "Formats", strings.Join(names, ", "))
}

// Export is a puzzle written as a file.
type Export struct {
	Data      []byte
	Extension string // with its dot
	MediaType string
	Notices   []domain.Message // what the format could not hold
}

// Write writes a puzzle in a format. The solution may be nil unless
// [Format.NeedsSolution]; such a format refuses a grid that does not solve the puzzle.
func Write(f Format, p nonogram.Puzzle, solution nonogram.Grid) (Export, error) {
	w, err := f.writer()
	if err != nil {
		return Export{}, err
	}
	if err := p.Validate(); err != nil {
		return Export{}, err
	}
	p.Start = p.StartGrid()
	s := solved{tidyCredits(p), solution}.checked().simplified()
	if s.Coloured() && !f.KeepsColours() {
		return Export{}, domain.Refuse("format.no_colours", "Format", f, "Formats", strings.ReplaceAll(strings.Trim(fmt.Sprint(colourFormats), "[]"), " ", ", "))
	}
	export := Export{Extension: w.extension, MediaType: w.mediaType, Notices: f.Losses(p)}
	if export.Data, err = w.write(s); err != nil {
		return Export{}, err
	}
	return export, nil
}

func hasMarks(g nonogram.Grid) bool {
	return slices.ContainsFunc(g, func(row []nonogram.Cell) bool { return slices.Max(row) != nonogram.Blank })
}
