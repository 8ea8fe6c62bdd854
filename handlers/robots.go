package handlers

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/domain/robots/planner"
	"github.com/grilla/grilla/internal/game/boardeditor"
	"github.com/grilla/grilla/internal/game/simulation"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/robotsview"
)

const planTimeout = time.Minute // waiting for a worker included

func (s *Server) robotsRoutes(g *echo.Group) {
	g.GET("", robotsStart)
	g.POST("", onRobotsStart(s.createSimulation))
	g.POST("/boards", onRobotsStart(s.createFloorplan))
	g.GET("/:id/robots/:robot", s.seated(only(simulationRoom.explain)))
	g.POST("/:id/replay", s.seated(only(simulationRoom.replay)))
	g.POST("/:id/edit", s.seated(only(simulationRoom.edit)))
	g.POST("/:id/run", s.seated(only(floorplanRoom.run)))
	s.experimentRoutes(g)
	s.historyRoutes(g)
}

func robotsStart(c echo.Context) error {
	return render(c, http.StatusOK, robotsview.StartPage(views.Form{Values: c.QueryParams()}, robots.Board{}))
}

// onRobotsStart explains a handler's refusal on the start page, with the board that was sent.
func onRobotsStart(handler echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		err := handler(c)
		if err == nil {
			return nil
		}
		layout, _ := readLayout(c) // one that cannot be read is not shown
		return formPage(c, err, "/robots", func(form views.Form) templ.Component { return robotsview.StartPage(form, layout) })
	}
}

func (s *Server) createSimulation(c echo.Context) error {
	recipe, err := readRecipe(c)
	if err != nil {
		return err
	}
	return s.orderSimulation(c, recipe)
}

// orderSimulation starts a recipe with the form's seed and strategies.
func (s *Server) orderSimulation(c echo.Context, recipe robots.Recipe) error {
	seed, err := readSeed(c.FormValue("seed"))
	if err != nil {
		return err
	}
	strategies, err := readStrategies(c)
	if err != nil {
		return err
	}
	return s.startSimulation(c, simulation.Order{Recipe: recipe, Seed: seed, Strategies: strategies}, c.Request().Form.Has("play"))
}

// startSimulation plans an order, and sends the visitor to a new room with its runs.
func (s *Server) startSimulation(c echo.Context, order simulation.Order, play bool) error {
	board, err := order.Recipe.Draw(order.Seed)
	if err != nil {
		return err
	}
	setup, err := s.plan(c.Request().Context(), order, board)
	if err != nil {
		return err
	}
	if !play {
		return s.create(c, simulationKind, setup, nil)
	}
	return s.create(c, simulationKind, setup, only(simulationRoom.start))
}

func (s *Server) plan(ctx context.Context, order simulation.Order, board robots.Board) (setup simulation.Setup, err error) {
	ctx, cancel := context.WithTimeout(ctx, planTimeout)
	defer cancel()
	err = s.pool.Do(ctx, func() (err error) {
		setup, err = order.Plan(ctx, board)
		return err
	})
	return setup, err
}

// readRecipe reads a form's counts, and its board or else its size.
func readRecipe(c echo.Context) (robots.Recipe, error) {
	recipe, err := readFloor(c)
	form := numbers{c: c, err: err}
	recipe.Dirt, recipe.Robots = form.given("dirt", "form.dirt"), form.given("robots", "form.robots")
	return recipe, form.err
}

// readFloor reads a form's board, or else its size.
func readFloor(c echo.Context) (robots.Recipe, error) {
	layout, err := readLayout(c)
	if err != nil || layout != (robots.Board{}) {
		return robots.Recipe{Layout: layout}, err
	}
	form := numbers{c: c}
	width, height := form.given("width", "form.width"), form.given("height", "form.height")
	return robots.Recipe{Width: width, Height: height}, form.err
}

func readStrategies(c echo.Context) ([]planner.Strategy, error) {
	return simulation.Strategies(strings.Join(c.Request().Form["strategy"], " "))
}

// readLayout reads the board in a form's sample, file or board, or returns the zero Board if there is none.
func readLayout(c echo.Context) (robots.Board, error) {
	if sample := c.FormValue("sample"); sample != "" {
		return boardeditor.SampleNamed(sample)
	}
	name, data, err := upload(c)
	switch text := c.FormValue("board"); {
	case err != nil:
		return robots.Board{}, err
	case name != "":
		return robots.Read(data)
	case strings.TrimSpace(text) != "":
		return robots.Read([]byte(text))
	}
	return robots.Board{}, nil
}

// boardFile is a board as a download.
func boardFile(board robots.Board, format string) (file, error) {
	switch format {
	case "txt":
		return file{"board.txt", plainText, []byte(board.String())}, nil
	case "map":
		return file{"board.map", plainText, []byte(board.MovingAI())}, nil
	}
	return file{}, unknownFormat(format)
}
