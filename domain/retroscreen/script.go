package retroscreen

import (
	"context"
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
			if !strings.HasPrefix(line, "#") {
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
func (s Screen) resolveScript(ctx context.Context, script string) (Outcome, *edit, error) {
	run := scriptRun{scratch: &Drawing{blank: s, current: s}, cramped: map[string]int{}}
	for line := range strings.Lines(lineEnds.Replace(script)) {
		if err := ctx.Err(); err != nil {
			return Outcome{}, nil, err
		}
		run.line++
		if word, _ := cutWord(strings.TrimSpace(line)); strings.EqualFold(word, "exit") && strings.TrimSpace(line) == word {
			break
		}
		if reason, refused := domain.Reason(run.play(line)); refused && reason.Key == figureGone { // it is a gesture, whose lines nobody has seen
			return Outcome{}, nil, domain.Refuse(figureGone)
		} else if refused {
			return Outcome{}, nil, domain.Refuse("retroscreen.script_refused", "Line", run.line, "Cause", reason)
		}
	}
	done := run.scratch
	if done.current.equal(s) {
		return Outcome{Notices: run.allNotices()}, nil, nil
	}
	events := make([]string, done.Steps())
	for i := range events {
		events[i] = done.Step(i + 1)
	}
	if run.looseHeads > 0 {
		events = append(events, fmt.Sprint(looseComment, run.looseHeads))
	}
	whole := &edit{Screen: done.current, Change: Change{Area: s.bounds()}, work: done.work}
	return Outcome{Event: strings.Join(events, "\n"), Notices: run.allNotices()}, whole, nil
}

// scriptRun is a script being played.
type scriptRun struct {
	scratch    *Drawing
	line       int
	routing    int // the part of its work that was the router's
	notices    []domain.Message
	cramped    map[string]int // the line that last left each box too small, which a later one may mend
	looseHeads int
}

func (r *scriptRun) play(line string) error {
	if count, ok := strings.CutPrefix(strings.TrimSpace(line), looseComment); ok {
		r.looseHeads, _ = strconv.Atoi(count) // else it is a comment like any other
	}
	if strings.EqualFold(strings.TrimSpace(line), "list") {
		return nil
	}
	_, e, err := r.scratch.play(line)
	if e == nil {
		return err
	}
	for _, symbol := range e.cramped {
		r.cramped[symbol] = r.line
	}
	e.cramped = nil
	r.note(r.line, e.Notices())
	switch r.routing += e.routing; {
	case r.scratch.work <= maxScriptWork:
		return nil
	case r.routing > maxScriptWork/2:
		return domain.Refuse("retroscreen.too_much_routing")
	}
	return domain.Refuse("retroscreen.script_too_slow")
}

func (r *scriptRun) note(line int, notices []domain.Message) {
	for _, notice := range notices {
		if len(r.notices) < maxScriptNotices {
			r.notices = append(r.notices, domain.Say("retroscreen.on_line", "Line", line, "Cause", notice))
		}
	}
}

func (r *scriptRun) allNotices() []domain.Message {
	for _, f := range r.scratch.current.figures {
		if line := r.cramped[f.symbol]; line > 0 && f.cramped() {
			r.note(line, Change{cramped: []string{f.symbol}}.Notices())
		}
	}
	return append(r.notices, Change{looseHeads: r.looseHeads}.Notices()...)
}

// maxScriptNotices is as many as a person would read.
const maxScriptNotices = 10
