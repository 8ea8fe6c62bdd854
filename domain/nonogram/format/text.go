package format

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/unicode/norm"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/plaintext"
)

// maxCredit is the most characters kept of a title, an author or a licence.
const maxCredit = 200

// document is a file as UTF-8 text with "\n" line ends. At least one of its lines is not blank.
type document struct {
	text  string
	lines []line
}

// line is a line of a document, without the spaces around it.
type line struct {
	text           string
	number, indent int
}

// plain undoes what editors, word processors and DOS add to a text.
var plain = strings.NewReplacer(
	"\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u00a0", " ", "\ufeff", "", "\u200b", "", "\ufe0f", "", "\ufe0e", "", "\x1a", "",
)

func decode(data []byte) (document, error) {
	doc := document{text: unfence(plain.Replace(textOf(data)))}
	switch {
	case strings.ContainsRune(doc.text, 0):
		return doc, domain.Refuse("format.not_text")
	case strings.TrimSpace(doc.text) == "":
		return doc, domain.Refuse("format.empty")
	}
	if strings.Count(doc.text, "\n") > maxLines {
		return doc, domain.Refuse("format.too_many_lines", "Max", maxLines)
	}
	doc.lines = linesOf(strings.TrimSuffix(doc.text, "\n"), 1)
	return doc, nil
}

// linesOf returns at least one line, and numbers them from first.
func linesOf(text string, first int) []line {
	lines := make([]line, 0, strings.Count(text, "\n")+1)
	for raw := range strings.SplitSeq(text, "\n") {
		text := strings.TrimLeftFunc(raw, unicode.IsSpace)
		indent := utf8.RuneCountInString(raw[:len(raw)-len(text)])
		lines = append(lines, line{strings.TrimSpace(text), first + len(lines), indent})
	}
	return lines
}

// unfence drops the ``` lines around a text that was copied from a chat. The others keep their numbers.
func unfence(text string) string {
	const fence = "```"
	inner, closed := strings.CutSuffix(strings.TrimRightFunc(text, unicode.IsSpace), fence)
	before, inner, opened := strings.Cut(inner, fence)
	_, inner, _ = strings.Cut(inner, "\n")
	if !opened || !closed || strings.TrimSpace(before) != "" {
		return text
	}
	return before + "\n" + inner
}

// xmlDeclaration matches one that names an encoding other than a form of Unicode.
var xmlDeclaration = regexp.MustCompile(`(?i)^<\?xml[^>]*\sencoding\s*=\s*["']((?:[^u]|us-)[\w-]*)`)

func textOf(data []byte) string {
	if match := xmlDeclaration.FindSubmatch(data); match != nil {
		if declared, err := htmlindex.Get(string(match[1])); err == nil {
			return plaintext.DecodeAs(declared, data)
		}
	}
	return plaintext.Decode(data)
}

// body returns the lines from the first that is neither blank nor a comment, if there is one.
func (d document) body() []line {
	return d.lines[max(0, slices.IndexFunc(d.lines, func(l line) bool { return l.filled() && !l.comment() })):]
}

// first returns the first line that is not blank.
func (d document) first() line { return d.lines[slices.IndexFunc(d.lines, line.filled)] }

// refuseAt returns a refusal that names the place of a byte of the text.
func (d document) refuseAt(offset int, cause domain.Message) error {
	before := d.text[:min(max(offset, 0), len(d.text)-1)]
	l := line{text: before[strings.LastIndexByte(before, '\n')+1:], number: strings.Count(before, "\n") + 1}
	return l.refuseAt(len(l.text), cause)
}

func (l line) filled() bool { return l.text != "" }

func (l line) comment() bool { return strings.HasPrefix(l.text, "#") }

// say returns a message that names the line and then the cause.
func (l line) say(cause domain.Message) domain.Message {
	return domain.Say("format.at_line", "Line", l.number, "Cause", cause)
}

func (l line) refuse(cause domain.Message) error { return &domain.Refusal{Message: l.say(cause)} }

// refuseAt returns a refusal that names the place of a byte of the line.
func (l line) refuseAt(offset int, cause domain.Message) error {
	column := l.indent + utf8.RuneCountInString(l.text[:offset]) + 1
	return domain.Refuse("format.at_place", "Line", l.number, "Column", column, "Cause", cause)
}

// checkSize is [nonogram.CheckSize] for a size that the line states.
func (l line) checkSize(width, height int) error {
	if err := nonogram.CheckSize(width, height); err != nil {
		return l.refuse(reason(err))
	}
	return nil
}

// split cuts lines before each one that is a heading. What precedes the first heading is a part too.
func split(lines []line, heading func(line) bool) iter.Seq[[]line] {
	return func(yield func([]line) bool) {
		for rest := lines; len(rest) > 0; {
			end := 1 + slices.IndexFunc(rest[1:], heading)
			if end == 0 {
				end = len(rest)
			}
			if !yield(rest[:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

// excerpt returns text short enough to quote in a message.
func excerpt(text string) string { return plaintext.Shorten(text, 24) }

// firstRune returns the character that text starts with.
func firstRune(text string) string { return fmt.Sprintf("%.1s", text) }

// tidyCredits makes each credit one short line of printable text.
func tidyCredits(p nonogram.Puzzle) nonogram.Puzzle {
	for _, credit := range []*string{&p.Title, &p.Author, &p.Licence} {
		printable := strings.Map(func(r rune) rune {
			if unicode.IsControl(r) || r == '\ufffe' || r == '\uffff' {
				return ' '
			}
			return r
		}, fmt.Sprintf("%.*s", maxCredit, strings.TrimSpace(*credit)))
		*credit = norm.NFC.String(strings.Join(strings.Fields(printable), " ")) // a Mac may save "ñ" as two characters
	}
	return p
}

func unquote(text string) string {
	if len(text) >= 2 && text[0] == '"' && text[len(text)-1] == '"' {
		return text[1 : len(text)-1]
	}
	return text
}
