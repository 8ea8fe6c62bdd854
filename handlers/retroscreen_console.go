package handlers

import (
	"math"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/game/console"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/retroscreenview"
)

// consolePage reads from the address what scripts would otherwise fetch: an earlier step, and the answer to help or list.
func consolePage(r *roomRequest, form views.Form) (pageView, error) {
	c, _ := play.As[play.Console](r.room)
	var past *play.PastScreen
	if step, err := strconv.Atoi(form.Values.Get("step")); err == nil {
		if found, err := c.Past(ctxOf(r), step); play.Busy(err) {
			return nil, err
		} else if err == nil && !found.Latest { // any other step shows the present
			past = found
		}
	}
	answer := c.Ask(form.Values.Get("ask"))
	return func(frame views.Room, g play.Game) templ.Component {
		return retroscreenview.DrawingPage(frame, g.(*console.Game), past, answer)
	}, nil
}

func moveConsole(r *move, c play.Console) error {
	read, run := readConsoleInput, c.Move
	if hasDiagram(r) {
		read, run = func(r *move) (string, error) { return readText(r, "diagram") }, c.Paste
	}
	input, err := read(r)
	if err != nil {
		return err
	}
	outcome, err := run(ctxOf(r), input)
	if err != nil {
		return err
	}
	if outcome.Help != nil || outcome.List != nil || outcome.Exit {
		r.back = "?" + url.Values{"ask": {strings.Join(strings.Fields(input), " ")}}.Encode()
	}
	if !fromHtmx(r) {
		return nil
	}
	return r.reply(retroscreenview.DrawingAnswer(outcome))
}

// readConsoleInput returns a form's script or command. The list of figures sends a
// command without its symbol, such as "raise 1", in "action", and the symbol in "figure".
func readConsoleInput(r *move) (string, error) {
	if script, err := readScript(r); script != "" || err != nil {
		return script, err
	}
	action := r.FormValue("action")
	if action == "" {
		return r.moveText(), nil
	}
	symbol := r.FormValue("figure")
	if symbol == "" {
		return "", domain.Refuse("drawing.choose_first")
	}
	r.back = "?" + url.Values{"figure": {symbol}}.Encode()
	command, rest, _ := strings.Cut(action, " ")
	return command + " " + symbol + " " + rest, nil
}

func forkConsole(r *roomRequest, c play.Console) error {
	if r.FormValue("step") == "" {
		return forkWhole(r)
	}
	form := numbers{c: r}
	step, version := form.get("step", "drawing.step", 0), form.get("version", "drawing.version", math.MaxInt)
	if form.err != nil {
		return form.err
	}
	ref, err := c.ForkAt(ctxOf(r), step, int64(version))
	return enter(r, ref, err)
}

func showPast(r *roomRequest, c play.Console) error {
	form := numbers{c: r}
	step := form.get("step", "drawing.step", 0)
	if form.err != nil {
		return form.err
	}
	past, err := c.Past(ctxOf(r), step)
	if err != nil {
		return err
	}
	return render(r, http.StatusOK, retroscreenview.DrawingPastReply(past))
}

func completeLine(r *roomRequest, c play.Console) error {
	completion := c.Complete(r.QueryParam("line"))
	var usage, about string
	if command := completion.Command; command != "" {
		usage, about = r.visitor.Lang.Tell(command.Usage()), r.visitor.Lang.Tell(command.About())
	}
	return r.JSON(http.StatusOK, struct {
		Line    string   `json:"line"`
		Choices []string `json:"choices"`
		Usage   string   `json:"usage"`
		About   string   `json:"about"`
	}{completion.Line, append([]string{}, completion.Choices...), usage, about})
}
