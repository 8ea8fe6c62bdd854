package format

import (
	"regexp"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
)

const rowPlaces, columnPlaces = "side|left|izquierda", "top|arriba"

// A naming tells the words that name the rows and the columns.
type naming struct{ rows, cols *regexp.Regexp }

var (
	byLine = naming{
		regexp.MustCompile(`(?i)row|fila|horizontal`),
		regexp.MustCompile(`(?i)col(?:$|[^o]|o[^ru])|vertical`), // but not colour
	}
	// byPlace also knows where the clues are printed. Those words are common in notes, so they count only where byLine finds too little.
	byPlace = naming{
		regexp.MustCompile(byLine.rows.String() + `|` + namePart(rowPlaces)),
		regexp.MustCompile(byLine.cols.String() + `|` + namePart(columnPlaces)),
	}

	// numbered matches what follows the name in "Row 2: 4 1".
	numbered = regexp.MustCompile(`^ *\d+ *[:=][ \t]*[^\s]`)
	assigned = regexp.MustCompile(`^["']? *[:=]`)
	// openAside matches what stands between two names in "Rows (top" and in "rows[COLS".
	openAside = regexp.MustCompile(`^[^\d\n]*[(\[][^\d\n)\]]*$|^[ ,]*(?:from|to|on the|at the|de|a) $`)
)

// namePart matches a word alone or as a part of a name such as top_clues or leftHints, but not in "stop".
func namePart(words string) string {
	const clues = `(?:clues?|hints?|numbers|nums|pistas)?`
	return `(?:^|_)` + clues + `(?:` + words + `)` + clues + `(?:$|_)`
}

// namedLists returns the lists that follow a name for the rows, and one for the columns.
func namedLists(text string) (rows, cols []list) {
	if rows, cols = byLine.lists(text); (len(rows) == 0 || len(cols) == 0) && mentionsAPlace(text) {
		if r, c := byPlace.lists(text); len(r) > 0 && len(c) > 0 {
			return r, c
		}
	}
	return rows, cols
}

// mentionsAPlace is far quicker than the search that it saves.
func mentionsAPlace(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(strings.Split(rowPlaces+"|"+columnPlaces, "|"), func(place string) bool { return strings.Contains(text, place) })
}

func (n naming) lists(text string) (rows, cols []list) {
	const longestAside = 80
	var side *[]list
	name, start, number := "", 0, 1
	finish := func(end int) {
		if side != nil {
			lines := linesOf(text[start:end], number)
			if last := &lines[len(lines)-1]; end < len(text) && len(lines) > 1 && !strings.ContainsAny(last.text, closers) {
				lines = lines[:len(lines)-1] // it is the start of the next name's line
			}
			if l := listOf(lines); l.found() {
				l.name, l.offset = name, start
				*side = append(*side, l)
			}
		}
	}
	for _, at := range word.FindAllStringIndex(text, -1) {
		next, from, found, after := &rows, at[1], text[at[0]:at[1]], text[at[1]:]
		if n.cols.MatchString(found) {
			next = &cols
		} else if !n.rows.MatchString(found) {
			continue
		}
		if side != nil && at[0]-start < longestAside && openAside.MatchString(text[start:at[0]]) && !assigned.MatchString(after) {
			continue
		}
		if numbered.MatchString(after) {
			if from = at[0]; next == side && numbered.MatchString(word.ReplaceAllString(text[start:min(start+20, len(text))], "")) {
				continue
			}
		}
		finish(at[0])
		number += strings.Count(text[start:from], "\n")
		side, name, start = next, strings.ToLower(found), from
	}
	finish(len(text))
	return rows, cols
}

// isPack reports whether the lists come in pairs under the same two names, a pair for each puzzle.
func isPack(rows, cols []list) bool {
	if len(rows) != len(cols) || len(rows) < 2 {
		return false
	}
	for i, r := range rows {
		c := cols[i]
		if r.flat || c.flat || i > 0 && min(r.offset, c.offset) < max(rows[i-1].offset, cols[i-1].offset) {
			return false
		}
		// Names that differ from pair to pair, as in a program, may hold anything.
		if r.name != rows[0].name || c.name != cols[0].name {
			if p, err := choose(r, c); err != nil || flawed(p) {
				return false
			}
		}
	}
	return true
}

// merge makes the lists of one side into readings of one list. In a program, those under other names are
// seldom the clues. Two that differ under one name are refused, as either would leave the other's numbers unused.
func merge(lists []list) list {
	first := lists[0]
	if len(lists) == 1 || !first.flat && !slices.ContainsFunc(lists, func(l list) bool { return !l.sameAs(first) }) {
		return first
	}
	whole := slices.DeleteFunc(slices.Clone(lists), func(l list) bool { return l.flat })
	if len(whole) == 0 {
		return list{err: first.at.refuse(domain.Say("format.scattered_clues", "Name", excerpt(first.name)))}
	}
	all := whole[0]
	byName := map[string]list{all.name: all}
	for _, l := range lists {
		other, seen := byName[l.name]
		switch {
		case l.offset == all.offset || seen && l.sameAs(other):
		case seen && (!l.flat || !other.flat):
			return list{err: twoLists(other, l)}
		case l.err == nil && !l.flat && len(all.readings) < maxReadings:
			all.doubt = domain.Say("format.doubt_lists", "First", all.at.number, "Second", l.at.number)
			all.readings, all.err = append(all.readings, l.readings...), nil
			fallthrough
		default:
			byName[l.name], all.unsure = l, true
		}
	}
	return all
}

func twoLists(a, b list) error {
	for _, l := range []list{a, b} {
		if l.err != nil {
			return l.err
		}
	}
	return domain.Refuse("format.doubt_lists", "First", min(a.at.number, b.at.number), "Second", max(a.at.number, b.at.number))
}
