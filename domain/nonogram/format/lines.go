package format

import (
	"regexp"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

var (
	// sectionTitle matches a line that starts something else: "[Solution]", "Level: 2" or a few words alone.
	sectionTitle = regexp.MustCompile(`[:=]|^[\[<]|^[^\pL(]*\pL+(?:[ _-]\w+){0,2}\W*$`)
	labelNumber  = regexp.MustCompile(`\d+`)
)

// clueScan gathers the lines of a list that has a clue on each.
type clueScan struct {
	spaced  []line // the clues, and the blank lines
	indent  int    // of the last clue, or -1 before the first
	labels  []line // such as "Row 2:"
	gap     int    // how much of spaced stands before the last note, rule or blank line among the clues
	pending bool   // such a line has come since the last clue
}

func (s *clueScan) started() bool { return s.indent >= 0 }

func (s *clueScan) addClue(entry line) {
	if label := clueLabel.FindString(entry.text); label != "" {
		s.labels = append(s.labels, line{text: labelNumber.FindString(label), number: entry.number})
	}
	text := bullet.ReplaceAllString(strings.TrimSpace(clueLabel.ReplaceAllString(entry.text, "")), "")
	text = " " + joiner.ReplaceAllString(text, " ")
	if s.started() && entry.indent > s.indent && bullet.MatchString(entry.text) { // YAML's list within a list
		if last := &s.spaced[len(s.spaced)-1]; len(last.text) < 8*nonogram.MaxSide { // a longer one is refused
			last.text += text
		}
		return
	}
	if s.pending && s.started() {
		s.gap = len(s.spaced)
	}
	s.spaced, s.indent, s.pending = append(s.spaced, line{text: text, number: entry.number}), entry.indent, false
}

// misnumbered refuses labels that skip a line or come out of order. Markdown lets them all be the same.
func (s *clueScan) misnumbered() error {
	if !slices.ContainsFunc(s.labels, func(l line) bool { return l.text != s.labels[0].text }) {
		return nil
	}
	first := min(atoi(s.labels[0].text), 1)
	for i, label := range s.labels {
		if got := atoi(label.text); got != first+i {
			return label.refuse(domain.Say("format.misnumbered", "Got", got, "Want", first+i))
		}
	}
	return nil
}

// listByLines reads a clue from each line, up to the next heading or paragraph of words.
func listByLines(head line, lines []line) list {
	s := clueScan{indent: -1}
	for i, entry := range lines {
		bare := strings.Trim(entry.text, ",; \t")
		switch afterBlank := len(s.spaced) > 0 && !s.spaced[len(s.spaced)-1].filled(); {
		case bare == "":
			s.spaced, s.pending = append(s.spaced, line{number: entry.number}), true
		case isClue(entry):
			s.addClue(entry)
		case !s.started() && lettered(bare):
			return listInLine(entry)
		case !word.MatchString(bare): // a comment or a rule
			if s.pending = true; s.started() && strings.ContainsAny(bare, digits) {
				s.spaced = append(s.spaced, entry) // its numbers would be lost, so it is refused
			}
		case !prose.MatchString(bare) && !strings.ContainsAny(bare, ":="):
			s.spaced = append(s.spaced, entry) // a mistyped clue, to be refused
		case !s.started() || afterBlank || sectionTitle.MatchString(bare):
			l := s.list(head)
			l.unsure = l.unsure || !strings.ContainsAny(bare, ":=[") && slices.ContainsFunc(lines[i:], isClue)
			return l
		default:
			s.pending = true
		}
	}
	return s.list(head)
}

func filledOnes(lines []line) []line {
	return slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return !l.filled() })
}

func (s *clueScan) list(head line) list {
	if !s.started() {
		return list{}
	}
	l, filled := list{at: head, spaced: s.spaced, unsure: s.gap > 0, err: s.misnumbered()}, filledOnes(s.spaced)
	if len(filled) == 1 && s.labels == nil {
		l = listInLine(filled[0])
		l.spaced = s.spaced
	}
	l.add(filled)
	l.flat = l.flat || len(filled) == 1 && s.labels != nil
	if len(filled) == 1 {
		return l
	}
	// What stands after the last gap may be a saved grid with no heading.
	if after := filledOnes(s.spaced[s.gap:]); s.gap > 0 && isGrid(after) {
		l.err = s.misnumbered() // a row of it such as 10110 is no mistyped clue
		l.add(filledOnes(s.spaced[:s.gap]))
		l.doubt = domain.Say("format.doubt_grid", "Line", after[0].number)
	}
	// Unless every clue is followed by one, a blank line among them may be an empty clue.
	inner := s.spaced[slices.Index(s.spaced, filled[0]) : slices.Index(s.spaced, filled[len(filled)-1])+1]
	if blanks := len(inner) - len(filled); blanks > 0 && (blanks < len(filled)-1 || blanks == 1) {
		l.add(inner)
		l.doubt = domain.Say("format.doubt_blank", "Line", inner[slices.IndexFunc(inner, func(l line) bool { return !l.filled() })].number)
	}
	if all := joined(filled); isWrapped(filled) && !strings.ContainsAny(all.text, openers+`"'`) {
		all.text = strings.ReplaceAll(all.text, "\n", "")
		return l.or(listInLine(all))
	}
	return l
}

// isWrapped reports whether the lines may be one long line of clues: all but the last end in a comma.
// If the last does too, only spaces after commas tell them from a spreadsheet's rows.
func isWrapped(lines []line) bool {
	end := slices.IndexFunc(lines, func(l line) bool { return !strings.HasSuffix(l.text, ",") || strings.HasSuffix(l.text, ",,") })
	return end == len(lines)-1 || end < 0 && strings.Contains(lines[0].text, ", ")
}

// isGrid reports whether several lines each have the same number of cells, and no cell is more than a small digit.
func isGrid(lines []line) bool {
	cells := func(l line) string {
		return strings.Join(strings.FieldsFunc(unwrapped.Replace(l.text), isSeparator), "")
	}
	return len(lines) > 1 && !slices.ContainsFunc(lines, func(l line) bool {
		row := cells(l)
		return len(row) < 3 || len(row) != len(cells(lines[0])) || strings.Trim(row, "012") != ""
	})
}
