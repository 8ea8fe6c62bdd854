package format

import (
	"regexp"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

var (
	// clueLabel numbers a clue: "2:", "2)", "2. " or "Row 2:".
	clueLabel   = regexp.MustCompile(`^(?:\pL+ *)?\d+ *[:)=]|^\d+\. +\b`)
	bullet      = regexp.MustCompile(`^(?:[-*•](?:\s+|$))+`)
	unknown     = regexp.MustCompile(`(?i)\b(?:null|none|nil)\b|[?~]`)
	clueStart   = regexp.MustCompile(`(?i)^[\s"'(\[{|,;]*(?:-?\d|[?~]|(?:null|none|nil)\W*$|[)\]}])|^(?:""|'')[,;]?$`)
	joiner      = regexp.MustCompile(`\b[-.+]\b|\.$`) // as in 4-1, and a sentence's full stop
	prose       = regexp.MustCompile(`\pL{3}`)
	onlySize    = regexp.MustCompile(`^\D*\d+\D*$`)
	letters     = regexp.MustCompile(`^(?:[A-Z0]+(?:[ \t]+[A-Z0]+)+|[a-z0]+(?:[ \t]+[a-z0]+)+)$`)
	quotedClues = regexp.MustCompile(`^(?:["'][\d ,]*["'][ ,;]*){2,}$`)
	unwrapped   = strings.NewReplacer("[", " ", "]", " ", "(", " ", ")", " ", "{", " ", "}", " ", `"`, " ", "'", " ", "|", " ", blanked, " ")
)

// A list is the clues of one side, in each way that they can be read, the likeliest first.
type list struct {
	at       line
	readings [][]nonogram.Clue
	doubt    domain.Message // why there are several
	err      error          // why there are none
	spaced   []line         // if a clue stands on each line: those and the blank ones
	name     string
	offset   int  // of its name in the text
	flat     bool // nothing groups its numbers, so it may be one clue
	unsure   bool // it may have lost a clue, or taken in other numbers
}

// certain reports whether the list can be read in only one way, and is whole.
func (l list) certain() bool {
	return l.err == nil && !l.unsure && !l.flat && !slices.ContainsFunc(l.readings, func(r []nonogram.Clue) bool { return !sameSide(r, l.readings[0]) })
}

func (l list) reads(clues []nonogram.Clue) bool {
	return slices.ContainsFunc(l.readings, func(r []nonogram.Clue) bool { return sameSide(r, clues) })
}

func (l list) sameAs(other list) bool {
	return l.err == nil && other.err == nil && slices.EqualFunc(l.readings, other.readings, sameSide)
}

// or adds the readings of the same text as another kind of list.
func (l list) or(other list) list {
	if l.err == nil && other.err == nil && other.found() {
		l.readings, l.doubt = append(l.readings, other.readings...), other.doubt
	}
	return l
}

func (l list) found() bool { return l.readings != nil || l.err != nil }

// add reads a clue from each entry. A reading that fails is dropped, unless it is the first.
// Of a list that is too long for any puzzle, only the length is of use.
func (l *list) add(entries []line) {
	clues := make([]nonogram.Clue, len(entries))
	for i, entry := range entries[:min(len(entries), 2*nonogram.MaxSide)] {
		var err error
		if clues[i], err = typedClue(entry); err != nil {
			if !l.found() {
				l.err = err
			}
			return
		}
	}
	if l.err == nil && len(clues) > 0 {
		l.readings = append(l.readings, clues)
	}
}

func typedClue(entry line) (nonogram.Clue, error) {
	if found := unknown.FindString(entry.text); found != "" {
		return nil, entry.refuse(domain.Say("format.unknown_clue", "Found", found))
	}
	clue, err := line{text: unwrapped.Replace(entry.text)}.clue()
	if err != nil {
		return nil, entry.refuse(*reason(err).Cause) // its place in the line is lost by now
	}
	return clue, nil
}

// sized keeps the readings that have as many clues as the text says, if it says so.
func (l list) sized(name *regexp.Regexp, text, miscount string) list {
	size := name.FindStringSubmatch(text)
	if size == nil || l.err != nil {
		return l
	}
	want, got := atoi(size[1]), len(l.readings[0])
	l.add(fit(l.spaced, want))
	if l.readings = slices.DeleteFunc(l.readings, func(r []nonogram.Clue) bool { return len(r) != want }); len(l.readings) == 0 {
		l.err = l.at.refuse(domain.Say(miscount, "Want", want, "Count", got))
	}
	l.flat = false // it has a number for each line
	return l
}

// listOf reads the list that follows a name. The first line is the rest of the name's own.
func listOf(lines []line) list {
	head := lines[0]
	labelled := clueLabel.MatchString(head.text) && hasKey(head) // as in "row1 = [4, 1]"
	if l := bracketedList(lines); l.found() && (!labelled || !l.flat) {
		return l
	}
	if labelled {
		return listByLines(head, lines)
	}
	if i := strings.IndexAny(head.text, ":="); i >= 0 {
		head.text = strings.TrimSpace(head.text[i+1:])
	}
	if quotedClues.MatchString(head.text) {
		return listInLine(head)
	}
	if head.text = strings.Trim(head.text, `"' `+blanked); !lettered(head.text) && (onlySize.MatchString(head.text) || !isClue(head)) {
		return listByLines(head, lines[1:])
	}
	rest := lines[1:]
	for len(rest) > 0 && strings.HasSuffix(head.text, ",") && isClue(rest[0]) && rest[0].number <= head.number+nonogram.MaxSide {
		head.text, rest = head.text+" "+rest[0].text, rest[1:] // a long line may be wrapped
	}
	l := listInLine(head)
	if len(rest) > 0 && isClue(rest[0]) && strings.ContainsAny(rest[0].text, digits) && !prose.MatchString(rest[0].text) && l.err == nil {
		return listByLines(head, append([]line{head}, rest...)) // the name's line held only the first clue
	}
	return l
}

func isClue(l line) bool {
	if strings.Trim(l.text, digits+" ") == "" {
		return l.filled()
	}
	text := strings.TrimSpace(clueLabel.ReplaceAllString(l.text, ""))
	if text = bullet.ReplaceAllString(text, ""); text == "" {
		return l.filled() // a label or a dash alone is an empty clue
	}
	return clueStart.MatchString(text) && strings.Trim(text, closers+",; ") != ""
}

func lettered(text string) bool {
	return letters.MatchString(strings.Trim(text, `"',;`)) && word.MatchString(text)
}

// listInLine reads clues that share a line. The strongest separator in it parts them.
func listInLine(all line) list {
	l := list{at: all, doubt: domain.Say("format.doubt_separator", "Line", all.number)}
	add := func(texts []string) {
		entries := make([]line, len(texts))
		for i, text := range texts {
			entries[i] = line{text: joiner.ReplaceAllString(bullet.ReplaceAllString(strings.TrimSpace(text), ""), " "), number: all.number}
		}
		l.add(entries)
	}
	text := strings.Trim(all.text, " \t,;|."+blanked)
	strongest := slices.IndexFunc(separators, func(s string) bool { return strings.Contains(text, s) })
	switch {
	case lettered(text):
		l.readings = [][]nonogram.Clue{spelled(text)}
	case strings.ContainsAny(text, openers+`"'`):
		l.add(items(line{text: text, number: all.number}))
	case strongest >= 0:
		add(strings.Split(text, separators[strongest]))
		if separators[strongest] == "," && strings.Contains(text, " ") && !strings.Contains(text, ", ") {
			add(strings.Fields(text))
		}
	default:
		add(strings.Fields(text))
	}
	l.flat = len(l.readings) > 0 && !hasBlocks(l.readings[0], 2) && len(groups(all)) < 2
	return l
}

var separators = []string{"|", "/", ";", "\t", ","}

// spelled reads words as clues and their letters as numbers, A for 1.
func spelled(text string) (clues []nonogram.Clue) {
	for word := range strings.FieldsSeq(strings.ToUpper(strings.Trim(text, `"',;`))) {
		clue := nonogram.Clue{}
		for _, letter := range strings.ReplaceAll(word, "0", "") {
			clue = append(clue, int(letter-'A')+1)
		}
		clues = append(clues, clue)
	}
	return clues
}
