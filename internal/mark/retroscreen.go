package mark

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/grilla/grilla/domain"
)

// RetroScreen returns the brief of that name. The command is given a screen's size, and reads a script.
func RetroScreen(seed uint64, command []string) (Brief, error) {
	scripts, err := screenCases(seed)
	brief := Brief{name: "retroscreen", command: command, timeout: 5 * time.Second, byGroup: true}
	for _, s := range scripts {
		brief.cases = append(brief.cases, outcome{group: s.group, name: domain.Say("mark.case_" + s.name), restsOn: s.restsOn, size: len(s.lines)})
	}
	brief.run = func(ctx context.Context, in *workspace, outcomes []outcome) error {
		for i := 0; i < len(scripts) && ctx.Err() == nil; i++ {
			scripts[i].judge(in, &outcomes[i], in.run(ctx, scripts[i].call(command, in.timeout)))
		}
		return nil
	}
	return brief, err
}

// call ends a program that has shown the right screen at two looks in a row, as it need not stop at the end of its input.
func (s screenCase) call(command []string, timeout time.Duration) call {
	wasRight := false
	return call{
		words:   append(slices.Clone(command), strconv.Itoa(s.width), strconv.Itoa(s.height)),
		input:   s.input(),
		timeout: timeout, terminal: true,
		watch: func(output string) verdict {
			right := s.accepts(s.lastScreen(output, true))
			if right && wasRight {
				return seenEnough
			}
			wasRight = right
			return carryOn
		},
	}
}

func (s screenCase) input() string {
	if len(s.lines) == 0 {
		return ""
	}
	return strings.Join(s.lines, "\n") + "\n"
}

func (s screenCase) accepts(screen []string) bool {
	return slices.ContainsFunc(s.right, func(right []string) bool { return slices.Equal(right, screen) })
}

// endOfInput matches the crashes of a program that only did not expect its input to end.
var endOfInput = regexp.MustCompile(`EOFError|NoSuchElementException|end of file`)

func (s screenCase) judge(in *workspace, o *outcome, r ran) {
	got := s.lastScreen(r.out, r.cut)
	if s.accepts(got) {
		o.pass()
		return
	}
	t := in.lang.T
	if o.problem = r.stopped; !endOfInput.MatchString(r.crashed) {
		o.problem = cmp.Or(r.stopped, r.crashed)
	}
	o.detail = section(t("mark.script", "Width", s.width, "Height", s.height), cmp.Or(s.input(), t("mark.no_commands")))
	if got == nil {
		o.problem = cmp.Or(o.problem, t("mark.no_screen", "Width", s.width, "Height", s.height))
		o.detail += section(t("plunit.expected"), strings.Join(s.right[0], "\n")) + section(t("mark.printed"), lastLines(withoutEscapes(r.out), s.height+4))
	} else {
		o.detail += sideBySide(t("plunit.expected"), t("plunit.got"), s.right[0], got)
	}
	if o.problem != "" {
		o.detail += labelled(t("mark.problem"), o.problem) + section(t("mark.errors"), lastLines(r.errors, 12))
	}
}

// sideBySide shows two screens, and points at the rows that differ.
func sideBySide(left, right string, want, got []string) string {
	width := max(len(want[0]), len(left)) + 3
	var text strings.Builder
	fmt.Fprintf(&text, "  %-*s%s\n", width+2, left, right)
	for y := range want {
		pointer := ""
		if want[y] != got[y] {
			pointer = "  <"
		}
		fmt.Fprintf(&text, "    %-*s%s%s\n", width, want[y], got[y], pointer)
	}
	return text.String()
}

var (
	colour  = regexp.MustCompile(`\x1b\[[0-9;:]*[mK]|\x1b\(B|\r`)
	control = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]|\x1bc|\f`) // such as one that clears the terminal
)

func withoutEscapes(output string) string {
	if !strings.ContainsAny(output, "\x1b\f") {
		return strings.ReplaceAll(output, "\r", "")
	}
	return control.ReplaceAllString(colour.ReplaceAllString(output, ""), "\n")
}

// lastScreen finds the last whole screen among prompts, messages and blank lines, or returns nil.
// Rows in a run must add up to whole screens, unless the program was cut short in the last of them.
func (s screenCase) lastScreen(output string, cut bool) (screen []string) {
	var rows []string
	endRun := func(cut bool) {
		if whole := len(rows) - len(rows)%s.height; whole > 0 && (cut || whole == len(rows)) {
			screen = rows[whole-s.height : whole]
		}
		rows = nil
	}
	for line := range strings.Lines(withoutEscapes(output)) {
		if cut && !strings.HasSuffix(line, "\n") {
			break
		}
		// A row is the pixels at a line's end. A prompt may come before the first of a screen, as input is not echoed.
		line = strings.TrimSpace(line)
		prompt := strings.TrimRight(line, s.pixels)
		isRow := len(line)-len(prompt) == s.width
		if prompt != "" || !isRow && line != "" {
			endRun(false)
		}
		if isRow {
			rows = append(rows, line[len(prompt):])
		}
	}
	endRun(cut)
	return screen
}
