package format

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/grilla/grilla/domain"
)

const (
	openers, closers = "([{", ")]}"
	digits           = "0123456789"
	maxNesting       = 8
)

var (
	// constructor is what a program writes before a list's bracket: new int, vec!, np.array or listOf<Int>.
	constructor   = regexp.MustCompile(`(?i:new\s+)?[\pL_][\w.:<>]*!?\s*([(\[{])|&`)
	looseNumber   = regexp.MustCompile(`(?:^|[^\w\[])\d`) // one that is neither in a name nor an array's size
	unnamedNumber = regexp.MustCompile(`^[^\pL\d]*\d`)
	wholeDecimal  = regexp.MustCompile(`\.0\b`)
	miniZincRow   = regexp.MustCompile(`^[\s,\x01]*(?:(?:[01]|-1)(?:[\s,\x01]+|$))+$`)
)

// A group is what stands between two brackets, and may span lines.
type group struct {
	line
	offset   int // of its opening bracket
	lastLine int
	closed   bool
}

// groups returns the outermost groups of a text, up to one that is never closed.
func groups(in line) (found []group) {
	var open []byte
	number := in.number
	for i := range len(in.text) {
		switch mark := in.text[i]; {
		case mark == '\n':
			number++
		case strings.IndexByte(openers, mark) >= 0:
			if open = append(open, closers[strings.IndexByte(openers, mark)]); len(open) == 1 {
				found = append(found, group{line: line{text: in.text[i+1:], number: number}, offset: i})
			}
		case len(open) == 0 || strings.IndexByte(closers, mark) < 0:
		case mark != open[len(open)-1]:
			return found
		default:
			if open = open[:len(open)-1]; len(open) == 0 {
				last := &found[len(found)-1]
				last.text, last.lastLine, last.closed = in.text[last.offset+1:i], number, true
			}
		}
	}
	return found
}

// items cuts the inside of a list at its own separators, and after each list or string in it.
func items(in line) (found []line) {
	text, start, depth, quoted := constructor.ReplaceAllString(in.text, "$1"), 0, 0, false
	number := in.number
	cut := func(end, next int) {
		if item := strings.Trim(text[start:end], " \t\n"+blanked); item != "" {
			found = append(found, line{text: item, number: number + strings.Count(text[start:start+strings.Index(text[start:end], item)], "\n")})
		}
		number, start = number+strings.Count(text[start:next], "\n"), next
	}
	own := ",;"
	if strings.Contains(text, "|") { // MiniZinc's rows
		own = "|"
	} else if strings.Contains(text, ";") {
		own = ";"
	}
	for i := range len(text) {
		switch mark := text[i : i+1]; {
		case mark == `"` || mark == "'":
			quoted = !quoted
		case quoted:
		case strings.Contains(openers, mark):
			depth++
		case strings.Contains(closers, mark):
			if depth--; depth == 0 {
				cut(i+1, i+1)
			}
		case depth == 0 && strings.Contains(own, mark):
			cut(i, i+1)
		}
	}
	cut(len(text), len(text))
	return found
}

// tables returns the innermost groups that hold several lists, or several lines, or strings.
func tables(in line, depth int) (found []group) {
	if depth == maxNesting {
		return nil
	}
	for _, g := range groups(in) {
		if !g.closed {
			return append(found, g)
		}
		inner := tables(g.line, depth+1)
		if len(inner) > 0 && isTable(g, false) { // then a flat one inside it is a clue
			inner = slices.DeleteFunc(inner, func(t group) bool { return !isTable(t, false) })
		}
		for i := range inner {
			inner[i].offset += g.offset + 1
		}
		if len(inner) == 0 && isTable(g, true) {
			inner = []group{g}
		}
		found = append(found, inner...)
	}
	return found
}

// isTable reports whether a group holds several lists or, if it may be flat, several clues of any form.
func isTable(g group, flat bool) bool {
	if !strings.ContainsAny(g.text, digits) || strings.ContainsAny(g.text, ":=") {
		return false
	}
	inner := groups(g.line)
	return len(inner) > 1 || flat && (len(inner) == 1 || strings.ContainsAny(strings.TrimSpace(g.text), "\n|;\"'"))
}

// bracketedList reads the list in brackets that starts on a name's line or just below it, if there is one.
func bracketedList(lines []line) list {
	all := joined(lines)
	found := tables(all, 0)
	isFlat := len(found) == 0
	if isFlat {
		// A flat list on the name's line has one clue in each item.
		flat := slices.DeleteFunc(groups(lines[0]), func(g group) bool { return !strings.ContainsAny(g.text, digits) })
		if len(flat) != 1 || len(items(flat[0].line)) < 2 || prose.MatchString(flat[0].text) && !unknown.MatchString(flat[0].text) {
			return list{}
		}
		found = flat
	}
	first := found[0]
	if first.number > all.number+2 || looseNumber.MatchString(all.text[:first.offset]) || first.number > all.number && isDash(lines[first.number-all.number]) {
		return list{}
	}
	l := first.list()
	l.flat = isFlat || len(groups(first.line)) == 1
	// Numbers that follow before any other word stand under the same name.
	end := min(first.offset+1+len(first.text), len(all.text))
	if rest := all.text[end:]; l.err == nil && unnamedNumber.MatchString(rest) {
		at := line{number: all.number + strings.Count(all.text[:end+strings.IndexAny(rest, digits)], "\n")}
		l.readings, l.err = nil, at.refuse(domain.Say("format.unused_numbers", "Line", first.number))
	}
	return l
}

func isDash(l line) bool { return bullet.MatchString(l.text) }

func joined(lines []line) line {
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.text
	}
	return line{text: strings.Join(texts, "\n"), number: lines[0].number}
}

func (g group) list() list {
	l := list{at: g.line}
	if !g.closed {
		if strings.ContainsAny(g.text, digits) {
			l.err = g.refuse(domain.Say("format.unclosed_list"))
		}
		return l
	}
	entries, wrapped := items(g.line), false
	if lines := slices.DeleteFunc(linesOf(g.text, g.number), func(l line) bool { return !strings.ContainsAny(l.text, digits) }); len(lines) > 1 && !strings.ContainsAny(g.text, openers+`|;"'`) && !unknown.MatchString(g.text) {
		entries, wrapped = lines, true // a table of bare numbers, a clue to a line
	}
	padded := strings.Contains(g.text, "-1")
	if !slices.ContainsFunc(entries, func(e line) bool { return !miniZincRow.MatchString(e.text) || !padded && e.text[0] == '0' }) &&
		(padded || strings.Contains(g.text, "|")) {
		l.add(blocks(entries))
		l.doubt = domain.Say("format.doubt_separator", "Line", g.number) // with no padding, the 1s may be numbers too
	}
	for i := range entries {
		entries[i].text = wholeDecimal.ReplaceAllString(entries[i].text, "")
	}
	l.add(entries)
	// With no zeros to pad it, such a table may also be one long list that has a number for each clue.
	if l.unsure = wrapped; wrapped && !padded && strings.Contains(g.text, ",") && !slices.Contains(labelNumber.FindAllString(g.text, -1), "0") {
		l.add(items(g.line))
		l.doubt = domain.Say("format.doubt_separator", "Line", g.number)
	}
	return l
}

// blocks turns the lines of MiniZinc's benchmark into clues. Their blocks are 1s, parted by 0 and padded with -1.
func blocks(entries []line) (clues []line) {
	for _, entry := range entries {
		var runs []string
		for block := range strings.SplitSeq(strings.ReplaceAll(entry.text, "-1", ""), "0") {
			runs = append(runs, strconv.Itoa(strings.Count(block, "1")))
		}
		clues = append(clues, line{text: strings.Join(runs, " "), number: entry.number})
	}
	return clues
}
