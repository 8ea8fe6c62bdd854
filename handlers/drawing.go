package handlers

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/a-h/templ"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/retroscreen"
	"github.com/grilla/grilla/internal/game/console"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/retroscreenview"
)

const drawingKind = "drawing"

// maxQuestion is room for "help" and any command. It keeps an address from running a script.
const maxQuestion = 20

var drawingFiles = map[string]file{
	"txt":    {name: "drawing.txt", mediaType: plainText},
	"script": {name: "drawing-script.txt", mediaType: plainText},
	"svg":    {name: "drawing.svg", mediaType: "image/svg+xml"},
	"png":    {name: "drawing.png", mediaType: "image/png"},
}

type drawingRoom struct{ *console.Game }

func openDrawing(setup string) (hosted, error) {
	g, err := console.Open(setup)
	return drawingRoom{g}, err
}

func (d drawingRoom) title() domain.Message { return d.Title() }

// page reads from the address what scripts would otherwise fetch: an earlier step, and the answer to help or list.
func (d drawingRoom) page(r views.Room) templ.Component {
	var past *retroscreenview.DrawingPast
	if step, err := strconv.Atoi(r.Values.Get("step")); err == nil && step >= 0 && step < d.Drawing.Steps() {
		past = d.past(step)
	}
	var answer retroscreen.Outcome
	if question := r.Values.Get("ask"); len(question) <= maxQuestion {
		if outcome, err := d.Resolve(question); err == nil && outcome.Event == "" {
			answer = outcome
		}
	}
	return retroscreenview.DrawingPage(r, d.Game, past, answer)
}

func (d drawingRoom) fragments(parts []room.Part, watching bool) []views.Fragment {
	return retroscreenview.DrawingFragments(d.Game, parts, watching)
}

func (d drawingRoom) state(head stateHead) any {
	type figure struct {
		Symbol string `json:"symbol"`
		X      int    `json:"x"`
		Y      int    `json:"y"`
		Width  int    `json:"width"`
		Height int    `json:"height"`
		Pixels int    `json:"pixels"`
	}
	screen, figures := d.Drawing.Screen(), []figure{}
	for _, f := range screen.Figures() {
		box := f.Bounds()
		figures = append(figures, figure{f.Symbol(), box.Min.X, box.Min.Y, box.Dx(), box.Dy(), f.Area()})
	}
	return struct {
		stateHead
		Screen  []string `json:"screen"`
		Figures []figure `json:"figures"`
		Steps   int      `json:"steps"`
	}{head, screen.Rows(), figures, d.Drawing.Steps()}
}

func (d drawingRoom) move(s *seat) error {
	input, err := drawingInput(s)
	if err != nil {
		return err
	}
	var outcome retroscreen.Outcome
	commit := func() error {
		return s.commit(func(time.Time) (room.Outcome, error) {
			var err error
			outcome, err = d.Resolve(input)
			return room.Outcome{Event: outcome.Event}, err
		})
	}
	if strings.ContainsAny(input, "\r\n") { // a script may take a while
		err = s.server.pool.Do(s.ctx(), commit)
	} else {
		err = commit()
	}
	if err != nil {
		return err
	}
	if outcome.Help != nil || outcome.List != nil || outcome.Exit {
		s.back = "?" + url.Values{"ask": {strings.Join(strings.Fields(input), " ")}}.Encode()
	}
	if !fromHtmx(s) {
		return nil
	}
	return s.reply(retroscreenview.DrawingAnswer(outcome))
}

// drawingInput returns a form's script or command. The list of figures sends a
// command without its symbol, such as "raise 1", in "action", and the symbol in "figure".
func drawingInput(s *seat) (string, error) {
	if script, sent, err := scriptOf(s); sent || err != nil {
		return script, err
	}
	action := s.FormValue("action")
	if action == "" {
		return s.moveText(), nil
	}
	symbol := s.FormValue("figure")
	if symbol == "" {
		return "", domain.Refuse("drawing.choose_first")
	}
	s.back = "?" + url.Values{"figure": {symbol}}.Encode()
	command, rest, _ := strings.Cut(action, " ")
	return command + " " + symbol + " " + rest, nil
}

func (d drawingRoom) export(s *seat, format string) (file, error) {
	download, ok := drawingFiles[format]
	if !ok {
		return file{}, unknownFormat(format)
	}
	var screen retroscreen.Screen
	var err error
	s.read(func() {
		if screen = d.Drawing.Screen(); format != "png" {
			download.data, err = d.Drawing.Export(format)
		}
	})
	if format == "png" { // it takes too long to keep the room locked for
		err = s.server.pool.Do(s.ctx(), func() error {
			download.data = screen.PNG()
			return nil
		})
	}
	return download, err
}

// fork copies the whole room, or only its steps up to the field "step".
func (d drawingRoom) fork(s *seat) error {
	if s.FormValue("step") == "" {
		return s.forkAll(nil)
	}
	return s.copying(func() error {
		var log []room.Event
		if err := d.atStep(s, func(step int) { log = console.Log(d.Drawing, step, s.server.Store.Now()) }); err != nil {
			return err
		}
		return s.server.createFrom(s.Context, drawingKind, s.room.Setup, log, nil)
	})
}

// atStep calls read with the field "step", while the game stands still and has that step.
func (d drawingRoom) atStep(s *seat, read func(step int)) error {
	form := numbers{c: s}
	step := form.get("step", "drawing.step", 0)
	if form.err != nil {
		return form.err
	}
	var err error
	s.read(func() {
		if err = d.CheckStep(step); err == nil {
			read(step)
		}
	})
	return err
}

func (d drawingRoom) past(step int) *retroscreenview.DrawingPast {
	past := &retroscreenview.DrawingPast{Step: step, Screen: d.Drawing.After(step)}
	if step > 0 {
		past.Commands = d.Drawing.Step(step)
	}
	return past
}

func (d drawingRoom) showPast(s *seat) error {
	var past *retroscreenview.DrawingPast
	err := s.server.pool.Do(s.ctx(), func() error {
		return d.atStep(s, func(step int) { past = d.past(step) })
	})
	if err != nil {
		return err
	}
	return render(s, http.StatusOK, retroscreenview.DrawingPastReply(past))
}

func (d drawingRoom) complete(s *seat) error {
	var screen retroscreen.Screen
	s.read(func() { screen = d.Drawing.Screen() })
	completion := screen.Complete(s.QueryParam("line"))
	var usage, about string
	if command := completion.Command; command != "" {
		usage, about = s.visitor.lang.Tell(command.Usage()), s.visitor.lang.Tell(command.About())
	}
	return s.JSON(http.StatusOK, struct {
		Line    string   `json:"line"`
		Choices []string `json:"choices"`
		Usage   string   `json:"usage"`
		About   string   `json:"about"`
	}{completion.Line, append([]string{}, completion.Choices...), usage, about})
}
