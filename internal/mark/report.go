package mark

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/grilla/grilla/internal/plaintext"
	"github.com/grilla/grilla/internal/sheet"
)

// shownFailures is how many failed cases the feedback shows in full.
const shownFailures = 6

// Table returns the marks, with a column for each group of cases.
func (m Marker) Table(results []Result) sheet.Table {
	groups := m.Brief.groups()
	table := sheet.Table{Name: m.Brief.name, Header: append([]string{"student", "mark", "passed", "cases", "problem"}, groups...)}
	for _, r := range results {
		row := []sheet.Cell{sheet.Text(printable(r.Student)), sheet.Float(r.Mark, -1), sheet.Int(r.Passed), sheet.Int(r.Cases), sheet.Text(printable(r.Problem))}
		for _, group := range groups {
			row = append(row, sheet.Float(rounded(mean(r.in(group))), -1))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func rounded(mark float64) float64 { return math.Round(mark*10) / 10 }

// Feedback returns what a student needs to find their mistakes: the marks, and the smallest cases that lost some.
func (m Marker) Feedback(r Result) string {
	t := m.Lang.T
	parts := []string{r.Student + "\n" + t("mark.summary", "Mark", r.Mark, "Passed", r.Passed, "Cases", r.Cases, "Seed", m.Seed) + "\n"}
	if r.Problem != "" {
		parts[0] += t("mark.problem") + " " + r.Problem + "\n"
	}
	parts = append(parts, r.remarks)
	lost := slices.DeleteFunc(slices.Clone(r.outcomes), func(o outcome) bool { return o.detail == "" })
	lost = mostTelling(lost)
	if len(lost) > 1 && r.failedAlike() {
		parts = append(parts, m.inFull(lost[0]), t("mark.all_alike")+"\n")
	} else {
		parts = append(parts, m.losses(r, lost)...)
	}
	return printable(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n"))
}

// failedAlike reports whether one problem, such as a syntax error, failed every case.
func (r Result) failedAlike() bool {
	return !slices.ContainsFunc(r.outcomes, func(o outcome) bool { return o.problem == "" || o.problem != r.outcomes[0].problem })
}

// losses shows the first of the cases that lost marks, and names the others.
func (m Marker) losses(r Result, lost []outcome) (parts []string) {
	if len(lost) > 0 && m.Brief.byGroup {
		parts = append(parts, m.groupMarks(r))
	}
	for _, o := range lost[:min(len(lost), shownFailures)] {
		parts = append(parts, m.inFull(o))
	}
	var others []string
	for _, o := range lost[min(len(lost), shownFailures):] {
		others = append(others, m.title(o))
	}
	return append(parts, section(m.Lang.T("mark.also_lost"), strings.Join(others, "\n")))
}

func (m Marker) inFull(o outcome) string { return "== " + m.title(o) + "\n" + o.detail }

func (m Marker) title(o outcome) string {
	if m.Brief.byGroup {
		return o.group + ": " + m.Lang.Tell(o.name)
	}
	return m.Lang.Tell(o.name)
}

func (m Marker) groupMarks(r Result) (text string) {
	for _, group := range m.Brief.groups() {
		text += fmt.Sprintf("  %-12s %5v\n", group, rounded(mean(r.in(group))))
	}
	if skipped := len(m.Brief.cases) - r.Cases; skipped > 0 {
		text += m.Lang.T("mark.not_counted", "Count", skipped) + "\n"
	}
	return text
}

// mostTelling puts failures before slow runs, and the smallest of each group before the second smallest of any.
func mostTelling(lost []outcome) []outcome {
	slices.SortStableFunc(lost, func(a, b outcome) int { return cmp.Or(cmp.Compare(a.score, b.score), a.size-b.size) })
	var first, rest []outcome
	for _, o := range lost {
		if slices.ContainsFunc(first, func(other outcome) bool { return other.group == o.group }) {
			rest = append(rest, o)
		} else {
			first = append(first, o)
		}
	}
	return append(first, rest...)
}

// unsafeInName matches what some system forbids in a file's name.
var unsafeInName = regexp.MustCompile(`[[:cntrl:]/\\:*?"<>|%]|^\.`)

// SaveFeedback writes STUDENT.txt in a folder, and beside it the plan of each board that the student's robots failed.
func (m Marker) SaveFeedback(dir string, r Result) error {
	name := filepath.Join(dir, unsafeInName.ReplaceAllStringFunc(plaintext.Shorten(r.Student, 100), func(c string) string { return fmt.Sprintf("%%%02X", c) }))
	text, plans := m.Feedback(r), []string{}
	for i, o := range r.outcomes {
		plan := fmt.Sprintf("%s.board-%d.json", name, i+1)
		if o.plan == nil {
			_ = os.Remove(plan) // an earlier marking may have left one
			continue
		}
		if err := os.WriteFile(plan, o.plan, 0o600); err != nil {
			return err
		}
		plans = append(plans, filepath.Base(plan))
	}
	if len(plans) > 0 {
		text += "\n" + section(m.Lang.T("mark.plans"), strings.Join(plans, "\n"))
	}
	return os.WriteFile(name+".txt", []byte(text), 0o600)
}

func labelled(label, text string) string { return fmt.Sprintf("  %-11s %s\n", label, text) }

// section is a heading with indented lines under it, or nothing if there are none.
func section(heading, lines string) string {
	if lines = strings.Trim(lines, "\n"); strings.TrimSpace(lines) == "" {
		return ""
	}
	return "  " + heading + "\n    " + strings.ReplaceAll(lines, "\n", "\n    ") + "\n"
}

func lastLines(text string, count int) string {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	lines = lines[max(0, len(lines)-count):]
	for i, line := range lines {
		lines[i] = plaintext.Shorten(line, 200)
	}
	return strings.Join(lines, "\n")
}

// printable drops the control characters through which a submission could drive the marker's terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}
