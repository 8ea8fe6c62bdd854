package retroscreen

import (
	"slices"
	"strings"
)

// PlainRows is [Screen.Rows] with spaces for empty pixels.
func (s Screen) PlainRows() []string { return rowsOf(s.paint().text(' ', false)) }

// UnicodeRows is [Screen.PlainRows] with every outline and connector in box-drawing characters, which join where they meet.
func (s Screen) UnicodeRows() []string { return rowsOf(s.paint().text(' ', true)) }

// cropped drops the spaces that end each row, and the blank rows and columns around all of them.
func cropped(rows []string) (kept []string) {
	indent := MaxScriptBytes
	for _, row := range rows {
		if row = strings.TrimRight(row, " "); row != "" {
			indent = min(indent, len(row)-len(strings.TrimLeft(row, " ")))
		}
		if row != "" || kept != nil {
			kept = append(kept, row)
		}
	}
	for len(kept) > 0 && kept[len(kept)-1] == "" {
		kept = kept[:len(kept)-1]
	}
	for i, row := range kept {
		kept[i] = row[min(indent, len(row)):]
	}
	return kept
}

// Prefix returns the comment mark that starts each copied row, with the spaces that follow it.
// A newline before it stands for a row above the drawing that has the mark alone, and one after it for a row below.
func (s Screen) Prefix() string {
	if exact, quoted := unquote(s.prefix); quoted || exact == "" {
		return unescaper.Replace(exact)
	}
	return s.prefix + " "
}

// textFile returns rows as they would be pasted into a document.
func (s Screen) textFile(rows []string) string {
	if rows = cropped(rows); len(rows) == 0 {
		return ""
	}
	prefix := s.Prefix()
	mark := strings.Trim(prefix, "\n")
	above := len(prefix) - len(strings.TrimLeft(prefix, "\n"))
	var text strings.Builder
	for _, row := range slices.Concat(make([]string, above), rows, make([]string, len(prefix)-len(mark)-above)) {
		text.WriteString(strings.TrimRight(mark+row, " ") + "\n")
	}
	return text.String()
}

// codeBlock fences text for Markdown, with more backticks than it has in a row.
func codeBlock(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + "text\n" + text + fence + "\n"
}
