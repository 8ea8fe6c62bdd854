package handlers

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/classview"
)

// offeredRooms is how many of a teacher's latest rooms are offered as tasks.
const offeredRooms = 12

func (s *Server) classRoutes(g *echo.Group) {
	g.GET("", s.showChoices)
	g.POST("", s.createClass)
	g.POST("/:id/tasks", s.inRoom(only(addTasks)))
	g.POST("/:id/race", s.inRoom(only(raceStudents)))
	g.GET("/:id/live", s.inRoom(sendLive))

	s.echo.GET("/join", s.askForCode)
	s.echo.GET("/join/:id", s.askForName)
	s.echo.POST("/join/:id", s.joinClass)
	s.echo.GET("/join/:id/qr.png", s.sendCodeQR)
}

func (s *Server) showChoices(c echo.Context) error {
	return render(c, http.StatusOK, s.choosePage(c, c.QueryParam("class"))(views.Form{Values: c.QueryParams()}))
}

// choosePage offers tasks for the teacher's class at that path, or else for a new one.
func (s *Server) choosePage(c echo.Context, classPath string) func(views.Form) templ.Component {
	return func(form views.Form) templ.Component {
		shown := form.Values.Has("shown")
		choices := classview.Choices{Packs: play.TaskPacks(shown), Shown: shown, Classes: s.play.Classes(ctxOf(c), who(c))}
		if i := slices.IndexFunc(choices.Classes, func(r play.ListedRoom) bool { return r.Ref == views.RefIn(classPath) }); i >= 0 {
			choices.Class = &choices.Classes[i]
		}
		choices.Given, choices.Rooms = s.play.OfferTasks(ctxOf(c), who(c), typedLinks(form.Values["task"]), offeredRooms)
		return classview.ChoosePage(choices, form)
	}
}

func typedLinks(texts []string) (links []play.TypedLink) {
	for _, text := range texts {
		links = append(links, play.TypedLink{Text: text, Ref: views.RefIn(text)})
	}
	return links
}

func readTaskChoice(c echo.Context) play.TaskChoice {
	form := c.Request().Form
	return play.TaskChoice{Links: typedLinks(strings.Fields(strings.Join(slices.Concat(form["task"], form["links"]), " "))), Pictures: form["picture"]}
}

func (s *Server) createClass(c echo.Context) error {
	var ref play.Ref
	var err error
	if help := strings.ToLower(cmp.Or(c.FormValue("help"), "on")); help != "on" && help != "off" {
		err = domain.Refuse("error.bad_choice", "Name", "help", "Choices", "on, off")
	} else {
		ref, err = s.play.StartClass(ctxOf(c), who(c), c.FormValue("title"), help == "on", readTaskChoice(c))
	}
	return formPage(c, enter(c, ref, err), "/classes", s.choosePage(c, ""))
}

// addTasks leads on to the wall of the last task.
func addTasks(r *roomRequest, c play.Class) error {
	add := r.formAsMove(r.FormValue(views.OnceField), func(m *move) error { return c.Add(ctxOf(m), readTaskChoice(r)) })
	refusals, err := c.PlayAll(ctxOf(r), []play.Move{add})
	if err == nil {
		err = refusals[0]
	}
	return formPage(r, leadTo(r, r.path()+"?task=last", err), "/classes", r.server.choosePage(r, r.path()))
}
