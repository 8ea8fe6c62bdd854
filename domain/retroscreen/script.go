package retroscreen

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/grilla/grilla/domain"
)

// MaxScriptBytes bounds the input of [Drawing.Play].
const MaxScriptBytes = 4 << 20

// maxScriptWork bounds the time of one script, as the pieces that its commands
// read or make. It admits punching the largest screen into a chequerboard, hole by hole.
const maxScriptWork = 3000 * maxPieces

const byteOrderMark = "\uFEFF"

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	sizeLine = regexp.MustCompile(`(?im)(?:^|\r)[ \t]*#[ \t]*retroscreen[ \t]+(\d{1,4})[ \t]+(\d{1,4})[ \t]*(?:\r|$)`)
)

func scriptTooLarge() error {
	return domain.Refuse("retroscreen.script_too_large", "Max", MaxScriptBytes>>20)
}

// Script returns the commands that are not undone, under a comment with the
// screen's size. Playing it on an empty screen draws the same figures in the same order.
func (d *Drawing) Script() string {
	var script strings.Builder
	fmt.Fprintf(&script, "# retroscreen %d %d\n", d.blank.width, d.blank.height)
	for _, line := range d.blank.Commands() {
		script.WriteString(line + "\n")
	}
	for _, s := range d.steps {
		for line := range strings.SplitSeq(s.text, "\n") {
			if !strings.HasPrefix(line, routeComment) {
				script.WriteString(line + "\n")
			}
		}
	}
	return script.String()
}

// ScriptSize returns the screen size that a script names as [Drawing.Script] does, if it names one.
func ScriptSize(script string) (width, height int, ok bool) {
	match := sizeLine.FindStringSubmatch(strings.TrimPrefix(script, byteOrderMark))
	if match == nil {
		return 0, 0, false
	}
	width, _ = strconv.Atoi(match[1]) // the pattern admits only numbers
	height, _ = strconv.Atoi(match[2])
	return width, height, true
}

// resolveScript runs the lines on a drawing of their own, so that a saved
// session works as a script: its undo and redo reach its own commands and no others.
func (s Screen) resolveScript(script string) (Outcome, *edit, error) {
	scratch := &Drawing{blank: s, current: s}
	var notices []domain.Message
	number := 0
	for line := range strings.Lines(lineEnds.Replace(script)) {
		number++
		c, err := parse(line)
		if c.is("exit") {
			break
		}
		var outcome Outcome
		if err == nil && !c.is("list") {
			outcome, err = scratch.Play(line)
		}
		if err == nil && scratch.work > maxScriptWork {
			err = domain.Refuse("retroscreen.script_too_slow")
		}
		if reason, refused := domain.Reason(err); refused {
			return Outcome{}, nil, domain.Refuse("retroscreen.script_refused", "Line", number, "Cause", reason)
		}
		for _, notice := range outcome.Notices {
			if len(notices) < maxScriptNotices {
				notices = append(notices, domain.Say("retroscreen.on_line", "Line", number, "Cause", notice))
			}
		}
	}
	if scratch.current.equal(s) {
		return Outcome{Notices: notices}, nil, nil
	}
	events := make([]string, len(scratch.steps))
	for i, step := range scratch.steps {
		events[i] = step.text
	}
	whole := &edit{Screen: scratch.current, Change: Change{Area: s.bounds()}, work: scratch.work}
	return Outcome{Event: strings.Join(events, "\n"), Notices: notices}, whole, nil
}

// maxScriptNotices is as many as a person would read.
const maxScriptNotices = 10
