package handlers

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/game/console"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/classview"
)

// offeredRooms is how many of a teacher's latest rooms are offered as tasks.
const offeredRooms = 12

func (s *Server) showChoices(c echo.Context) error {
	return render(c, http.StatusOK, s.choosePage(c, views.RefIn(c.QueryParam("class")))(views.Form{Values: c.QueryParams()}))
}

// choosePage offers tasks for one of the teacher's classes, or else for a new one.
func (s *Server) choosePage(c echo.Context, class play.Ref) func(views.Form) templ.Component {
	return func(form views.Form) templ.Component {
		choices := classview.Choices{Packs: play.TaskPacks(), Classes: s.play.Classes(ctxOf(c), who(c))}
		if i := slices.IndexFunc(choices.Classes, func(r play.ListedRoom) bool { return r.Ref == class || r.Portable == class }); i >= 0 {
			choices.Class = &choices.Classes[i]
		}
		choices.Given, choices.Rooms = s.play.OfferTasks(ctxOf(c), who(c), typedLinks(form.Values["task"]), offeredRooms)
		return classview.ChoosePage(choices, form)
	}
}

// sendPicture answers with a picture of the gallery, which the form loads once its pack is opened.
func sendPicture(c echo.Context) error {
	painting, err := play.PaintingOf(c.Param("picture"))
	if err != nil {
		return echo.ErrNotFound
	}
	svg, err := renderHTML(ctxOf(c), views.Visitor{}, views.Painting(painting, ""))
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderCacheControl, "public, max-age=86400")
	return c.Blob(http.StatusOK, "image/svg+xml", svg)
}

func typedLinks(texts []string) (links []play.TypedLink) {
	for _, text := range texts {
		links = append(links, play.TypedLink{Text: text, Ref: views.RefIn(text)})
	}
	return links
}

func readTaskChoice(c echo.Context) (chosen play.TaskChoice, err error) {
	fields := fieldsOf(c)
	chosen.Links, chosen.Pictures = typedLinks(strings.Fields(strings.Join(slices.Concat(fields["task"], fields["links"]), " "))), fields["picture"]
	if filled(c, "new_board") {
		chosen.Board = &play.NewBoard{}
		if chosen.Board.Recipe, err = readRecipe(c); err == nil {
			chosen.Board.Seed, err = play.ReadBoardSeed(c.FormValue("seed"), chosen.Board.Recipe)
		}
	}
	sizes := numbers{c: c, err: err}
	if filled(c, "new_drawing") {
		chosen.Drawing = &play.NewDrawing{
			Width: sizes.get("screen_width", "form.width", console.DefaultWidth), Height: sizes.get("screen_height", "form.height", console.DefaultHeight),
			Diagram: filled(c, "screen_diagram"),
		}
	}
	err = cmp.Or(sizes.err, readTaskSettings(c, &chosen))
	return chosen, err
}

// readTaskSettings reads the fields that go with all the tasks of one form.
func readTaskSettings(c form, chosen *play.TaskChoice) error {
	fields := numbers{c: c}
	chosen.Instructions, chosen.Sense = c.FormValue("instructions"), fields.given("sense", "class.sense")
	return fields.err
}

func (s *Server) createClass(c echo.Context) error {
	var ref play.Ref
	chosen, err := readTaskChoice(c)
	if help := strings.ToLower(cmp.Or(c.FormValue("help"), "on")); help != "on" && help != "off" {
		err = domain.Refuse("error.bad_choice", "Name", "help", "Choices", "on, off")
	} else if err == nil {
		ref, err = s.play.StartClass(ctxOf(c), who(c), c.FormValue("title"), help == "on", chosen)
	}
	return formPage(c, enter(c, ref, err), "/classes", s.choosePage(c, play.Ref{}))
}

// addTasks leads on to the wall of the last task.
func addTasks(r classRequest) error {
	chosen, err := readTaskChoice(r)
	if err == nil {
		var refusals []error
		if refusals, err = r.class.PlayAll(ctxOf(r), []play.ClassMove{{ID: r.FormValue(views.OnceField), Add: &chosen}}); err == nil {
			err = refusals[0]
		}
	}
	here := withQuery("/classes", url.Values{"class": {views.PathOf(r.class.Shown())}})
	return formPage(r, leadTo(r, r.path(url.Values{"task": {"last"}}), err), here, r.server.choosePage(r, r.class.Shown()))
}
