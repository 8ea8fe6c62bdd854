// Package format reads and writes the files in which people exchange nonograms.
//
// [Read] tells a file's format by its content, [Write] writes a puzzle in a
// [Format], and [Put] answers the put/8 goal that goes with init.pl.
package format

import (
	"bytes"
	"cmp"
	"errors"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// Bounds on one file. A few bytes can describe a large blank board, so its cells are counted too.
const (
	maxBytes   = 8 << 20
	maxLines   = 1_000_000
	maxPuzzles = 10_000
	maxCells   = 8_000_000
	maxNotices = 20
)

// File is what a puzzle file holds.
type File struct {
	// Puzzles has the file's preferred puzzle, then its others in order. There is
	// at least one, and each is valid and has a full Start grid.
	Puzzles []nonogram.Puzzle
	// Solutions has, for each puzzle, the picture that the file gives as its solution, or nil.
	Solutions []nonogram.Grid
	// Notices tells what was assumed or passed over. For clues that have no
	// solution, see [nonogram.Puzzle.Flaw].
	Notices []domain.Message
}

// A reader reads one format. Its sniff is a cheap guess, so several may claim a file.
type reader struct {
	extension string
	sniff     func(document) bool
	read      func(document, *collection) error
	// sure reports whether a document that it has refused can be nothing else.
	sure func(document) bool
}

func always(document) bool { return true }
func never(document) bool  { return false }

// readers go from the layouts that are hardest to mistake to the easiest.
var readers = []reader{
	{"", sniffSavedGame, readSavedGame, always},
	{".g", sniffOlsak, readOlsak, always},
	{".xml", sniffXML, readXML, always},
	{".json", sniffJSON, readJSON, surelyJSON},
	{".pbm", sniffPBM, readPlainPBM, always},
	{"", sniffTatham, readTatham, always},
	{"", sniffPuzzLink, readPuzzLink, always},
	{"", sniffTournament, readTournament, always},
	{".non", sniffNon, readNon, surelyNon},
	{".pl", sniffProlog, readProlog, surelyProlog},
	{"", sniffSpreadsheet, readSpreadsheet, never},
	{".mk", sniffMK, readMK, never},
	{".nin", sniffNin, readNin, never},
	{".cwd", sniffCWD, readCWD, never},
	{"", sniffPicture, readPicture, never},
}

// bareNumbers are the formats that have no word or mark of their own.
var bareNumbers = []string{".mk", ".nin", ".cwd"}

// Read reads a puzzle file in any known format, or clues as people type them, saved as UTF-8, as UTF-16 with its
// byte order mark, or as its XML declaration says. The name only breaks ties between
// formats, and may be empty. Every error is a [domain.Refusal].
func Read(name string, data []byte) (File, error) {
	switch {
	case len(data) > maxBytes:
		return File{}, domain.Refuse("format.too_large", "Max", maxBytes>>20)
	case isImage(data):
		return File{}, domain.Refuse("format.image")
	case rawPBM.Match(data):
		var c collection
		err := c.addSolved(parseRawPBM(data))
		return c.File, err
	}
	doc, err := decode(data)
	if err != nil {
		return File{}, err
	}
	var refusal error
	sure, extension := false, strings.ToLower(path.Ext(name))
	for r := range candidates(extension, doc) {
		var c collection
		switch err := r.read(doc, &c); {
		case err == nil && r.extension != extension && slices.Contains(bareNumbers, r.extension):
			return confirm(doc, c.File)
		case err == nil:
			return c.File, nil
		case isAmbiguous(err):
			return File{}, err
		default:
			refusal, sure = cmp.Or(refusal, err), sure || r.sniff(doc) && r.sure(doc)
		}
	}
	if sure {
		return File{}, refusal
	}
	file, err := readAsTyped(doc, refusal)
	if err != nil && isOnlyALayout(err, extension) {
		if _, own := readAsTyped(doc, nil); reason(own).Key != "format.unknown" {
			return File{}, own
		}
	}
	return file, err
}

// isOnlyALayout reports whether a refusal only says that a text is not in a format, which its name never claimed.
// Whatever is wrong with its clues is then the likelier cause.
func isOnlyALayout(err error, extension string) bool {
	m := reason(err)
	return m.Key == "format.prolog_no_fact" && extension != ".pl" ||
		m.Key == "format.non_missing" && m.Args["Key"] == "width" && extension != ".non"
}

// readAsTyped is the last resort for a document, which a reader may have refused already.
func readAsTyped(doc document, refusal error) (File, error) {
	var c collection
	err := readTyped(doc, &c)
	if g, unsure := errors.AsType[guess](err); unsure {
		return File{}, cmp.Or(refusal, g.error)
	}
	switch {
	case err == nil && len(c.Puzzles) == 0:
		return File{}, cmp.Or(refusal, domain.Refuse("format.unknown"))
	case hidesColours(doc.text, err != nil || flawed(c.Puzzles[0])):
		return File{}, &domain.Refusal{Message: colourPuzzle()}
	case err != nil:
		return File{}, err
	}
	return c.File, nil
}

// candidates yields the readers that claim the document, the extension's own
// first. If none does, that one can still say what the file lacks.
func candidates(extension string, doc document) iter.Seq[reader] {
	return func(yield func(reader) bool) {
		named := slices.IndexFunc(readers, func(r reader) bool { return extension != "" && r.extension == extension })
		claimed := named >= 0 && readers[named].sniff(doc)
		if claimed && !yield(readers[named]) {
			return
		}
		for i, r := range readers {
			if i != named && r.sniff(doc) {
				if claimed = true; !yield(r) {
					return
				}
			}
		}
		if !claimed && named >= 0 {
			yield(readers[named])
		}
	}
}

func isImage(data []byte) bool {
	at := func(offset int, magic string) bool {
		return bytes.HasPrefix(data[min(offset, len(data)):], []byte(magic))
	}
	return at(0, "\x89PNG") || at(0, "\xff\xd8\xff") || at(0, "GIF87a") || at(0, "GIF89a") ||
		at(0, "RIFF") && at(8, "WEBP") || at(0, "BM") && at(6, "\x00\x00\x00\x00") || at(0, "\x00") && at(4, "ftyp")
}

// collection is a File being read.
type collection struct {
	File
	cells, skipped int
}

// solved is a puzzle with its solution, if its file has one.
type solved struct {
	nonogram.Puzzle
	solution nonogram.Grid
}

func (c *collection) add(p nonogram.Puzzle, err error) error {
	return c.addSolved(solved{Puzzle: p}, err)
}

// addSolved takes the outcome of reading one puzzle. A bad first puzzle refuses the
// file; a bad later one is passed over with a notice.
func (c *collection) addSolved(s solved, err error) error {
	if err == nil {
		err = s.Validate()
	}
	switch {
	case err != nil && len(c.Puzzles) == 0:
		return err
	case err != nil:
		c.skipped++
		c.notice(domain.Say("format.skipped", "Cause", reason(err)))
	default:
		s = s.simplified()
		p := s.Puzzle
		if strings.ContainsRune(p.Title+p.Author+p.Licence, '\uFFFD') && len(c.Puzzles) == 0 {
			c.notice(domain.Say("format.not_utf8"))
		}
		p.Start = p.StartGrid()
		c.Puzzles, c.Solutions = append(c.Puzzles, tidyCredits(p)), append(c.Solutions, s.solution)
		c.cells += p.Width() * p.Height()
	}
	if len(c.Puzzles)+c.skipped > maxPuzzles || c.cells > maxCells {
		return domain.Refuse("format.too_many_puzzles", "Puzzles", maxPuzzles, "Cells", maxCells)
	}
	return nil
}

func (c *collection) notice(m domain.Message) {
	switch {
	case len(c.Notices) < maxNotices:
		c.Notices = append(c.Notices, m)
	case len(c.Notices) == maxNotices:
		c.Notices = append(c.Notices, domain.Say("format.more_notices"))
	}
}

// reason returns the message of err, which is a refusal like every error here.
func reason(err error) domain.Message {
	m, _ := domain.Reason(err)
	return m
}
