package retroscreen

import "strings"

// PlainRows is [Screen.Rows] with spaces for empty pixels.
func (s Screen) PlainRows() []string { return rowsOf(string(s.characters(' ', false))) }

// UnicodeRows is [Screen.PlainRows] with every outline and arrow in box-drawing characters, which join where they meet.
func (s Screen) UnicodeRows() []string { return rowsOf(string(s.characters(' ', true))) }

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

// textFile returns rows as they would be pasted into a document.
func textFile(rows []string) string { return strings.Join(append(cropped(rows), ""), "\n") }

// codeBlock fences text for Markdown, with more backticks than it has in a row.
func codeBlock(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + "text\n" + text + fence + "\n"
}
