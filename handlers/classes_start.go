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
		if i := slices.IndexFunc(choices.Classes, func(r play.ListedRoom) bool { return r.Path == classPath }); i >= 0 {
			choices.Class = &choices.Classes[i]
		}
		choices.Given, choices.Rooms = s.play.OfferTasks(ctxOf(c), who(c), form.Values["task"], offeredRooms)
		return classview.ChoosePage(choices, form)
	}
}

func readTaskChoice(c echo.Context) play.TaskChoice {
	form := c.Request().Form
	return play.TaskChoice{Links: strings.Fields(strings.Join(slices.Concat(form["task"], form["links"]), " ")), Pictures: form["picture"]}
}

func (s *Server) createClass(c echo.Context) error {
	var path string
	var err error
	if help := strings.ToLower(cmp.Or(c.FormValue("help"), "on")); help != "on" && help != "off" {
		err = domain.Refuse("error.bad_choice", "Name", "help", "Choices", "on, off")
	} else {
		path, err = s.play.StartClass(ctxOf(c), who(c), c.FormValue("title"), help == "on", readTaskChoice(c))
	}
	return formPage(c, enter(c, path, err), "/classes", s.choosePage(c, ""))
}

// addTasks leads on to the wall of the last task.
func addTasks(r *roomRequest, c play.Class) error {
	refusals, err := c.PlayAll(ctxOf(r), []play.Move{{ID: r.FormValue(views.OnceField), Play: func() error { return c.Add(ctxOf(r), readTaskChoice(r)) }}})
	if err == nil {
		err = refusals[0]
	}
	return formPage(r, enter(r, c.Path()+"?task=last", err), "/classes", r.server.choosePage(r, c.Path()))
}
