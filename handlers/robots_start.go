package handlers

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/domain/robots/planner"
	"github.com/grilla/grilla/internal/game/boardeditor"
	"github.com/grilla/grilla/internal/game/simulation"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/robotsview"
)

func (s *Server) robotsRoutes(g *echo.Group) {
	g.GET("", showRobotsStart)
	g.POST("", onRobotsStart(s.createSimulation))
	g.GET("/:id/robots/:robot", s.inRoom(only(showRobot)))
	g.POST("/:id/replay", s.inRoom(only(replayRun)))
	g.POST("/:id/edit", s.inRoom(only(editBoard)))

	g.GET("/agents", showAgents)
	g.POST("/agents", s.createAgentsRoom)
	g.GET("/agents/starters/:name", sendStarter)

	g.POST("/boards", onRobotsStart(s.createBoard))
	g.GET("/boards", backToForm)
	g.POST("/:id/run", s.inRoom(only(runBoard)))

	g.GET("/experiments", showExperimentStart)
	g.POST("/experiments", s.createExperiment)
	g.GET("/:id/runs", s.inRoom(only(showRuns)))
	g.GET("/:id/runs.csv", s.inRoom(only(exportRuns)))
	g.GET("/:id/runs.xlsx", s.inRoom(only(exportRuns)))
	g.POST("/:id/runs", s.inRoom(only(watchRun)))

	g.GET("/history", s.showHistory)
	g.GET("/history.csv", s.exportHistory)
	g.GET("/history.xlsx", s.exportHistory)
}

func showRobotsStart(c echo.Context) error {
	return render(c, http.StatusOK, robotsview.StartPage(views.Form{Values: c.QueryParams()}, robots.Board{}))
}

// onRobotsStart explains a handler's refusal on the start page, with the board that was sent.
func onRobotsStart(handler echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		return formPage(c, handler(c), "/robots", func(form views.Form) templ.Component {
			layout, _ := readLayout(c) // one that cannot be read is not shown
			return robotsview.StartPage(form, layout)
		})
	}
}

func (s *Server) createSimulation(c echo.Context) error {
	ref, err := s.startFromForm(c)
	if filled(c, "sample") { // it outranks a file that the form holds too
		return enter(c, ref, err)
	}
	return s.enterFromFile(c, ref, err)
}

// startFromForm starts the form's plan, or else its recipe.
func (s *Server) startFromForm(c echo.Context) (ref play.Ref, err error) {
	switch plan, err := readPlan(c); {
	case err != nil:
		return play.Ref{}, err
	case plan != nil:
		return s.startPlan(c, plan)
	}
	recipe, err := readRecipe(c)
	if err != nil {
		return play.Ref{}, err
	}
	return s.startSimulation(c, recipe)
}

// startSimulation starts a recipe with the form's seed and strategies.
func (s *Server) startSimulation(c echo.Context, recipe robots.Recipe) (ref play.Ref, err error) {
	order := simulation.Order{Recipe: recipe}
	if order.Seed, err = play.ReadBoardSeed(c.FormValue("seed"), recipe); err != nil {
		return play.Ref{}, err
	}
	if order.Strategies, err = readStrategies(c); err != nil {
		return play.Ref{}, err
	}
	return s.play.StartSimulation(ctxOf(c), who(c), order, c.Request().Form.Has("play"))
}

// readRecipe reads a form's floor and counts.
func readRecipe(c echo.Context) (robots.Recipe, error) {
	recipe, err := readFloor(c)
	form := numbers{c: c, err: err}
	if !keepsOwn(c, recipe.Layout, robots.Dirt) {
		recipe.Dirt = cmp.Or(form.given("dirt", "form.dirt"), recipe.Dirt)
	}
	if !keepsOwn(c, recipe.Layout, robots.Robot) {
		recipe.Robots = form.given("robots", "form.robots")
	}
	return recipe, form.err
}

// keepsOwn reports whether a board's own dirt or robots outrank the form's count. A page asks for
// that with the field "as_given", because its counts may be left over from another run.
func keepsOwn(c echo.Context, layout robots.Board, cell robots.Cell) bool {
	return filled(c, "as_given") && layout.Count(cell) > 0
}

// readFloor reads a form's board, or else its size.
func readFloor(c echo.Context) (robots.Recipe, error) {
	layout, err := readLayout(c)
	if err != nil || layout != (robots.Board{}) {
		return robots.RecipeFor(layout), err
	}
	form := numbers{c: c}
	width, height := form.given("width", "form.width"), form.given("height", "form.height")
	return robots.Recipe{Width: width, Height: height}, form.err
}

func readStrategies(c echo.Context) ([]planner.Strategy, error) {
	return simulation.Strategies(strings.Join(c.Request().Form["strategy"], " "))
}

// readLayout reads the board in a form's sample, file or board, or returns the zero Board if there is none.
func readLayout(c form) (robots.Board, error) {
	if sample := c.FormValue("sample"); sample != "" {
		return boardeditor.SampleNamed(sample)
	}
	switch file, err := upload(c); {
	case err != nil:
		return robots.Board{}, err
	case file.Name != "":
		return robots.Read(file.Data)
	case filled(c, "board"):
		return robots.Read([]byte(c.FormValue("board")))
	}
	return robots.Board{}, nil
}
