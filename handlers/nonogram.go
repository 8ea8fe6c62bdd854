package handlers

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/internal/game/puzzle"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/nonogramview"
)

const (
	nonogramPath = "/nonogram"
	generateTime = 10 * time.Second
	// quickArea is the most cells that are generated in a moment. More wait with the background work.
	quickArea = 60 * 60
)

func (s *Server) nonogramRoutes(g *echo.Group) {
	g.GET("", s.nonogramStart)
	g.POST("", s.createPuzzle)
	g.POST("/:id/siblings", s.seated(only(openSibling)))
	s.puzzleRoutes(g)
	s.draftRoutes(g)
}

func (s *Server) nonogramStart(c echo.Context) error {
	return render(c, http.StatusOK, s.nonogramPage(c, views.Form{Values: c.QueryParams()}))
}

func (s *Server) nonogramPage(c echo.Context, form views.Form) templ.Component {
	return nonogramview.StartPage(s.shelfOf(c), form)
}

func (s *Server) createPuzzle(c echo.Context) error {
	setup, err := s.askedPuzzle(c)
	if err == nil {
		err = s.create(c, puzzleKind, setup, nil)
	}
	if err != nil {
		return formPage(c, err, nonogramPath, func(form views.Form) templ.Component { return s.nonogramPage(c, form) })
	}
	return nil
}

// askedPuzzle returns the puzzle that a form's fields ask for.
func (s *Server) askedPuzzle(c echo.Context) (puzzle.Setup, error) {
	given := func(field string) bool { return strings.TrimSpace(c.FormValue(field)) != "" }
	name, data, err := upload(c)
	switch {
	case err != nil:
		return puzzle.Setup{}, err
	case name != "":
		return s.filePuzzle(c, name, data)
	case given("puzzle"):
		return s.filePuzzle(c, "", []byte(c.FormValue("puzzle")))
	case given("open"):
		return puzzle.Setup{}, domain.Refuse("start.nothing_to_open")
	case given("picture"):
		return s.galleryPuzzle(c, c.FormValue("picture"))
	case given("daily"):
		return s.dailyPuzzle(c.Request().Context(), c.FormValue("daily"))
	case given("level") || given("width") || given("height") || given("seed"):
		return s.generatedPuzzle(c)
	case s.InitFile != nil:
		return s.initPuzzle(c)
	}
	return s.galleryPuzzle(c, nextPicture)
}

func (s *Server) generatedPuzzle(c echo.Context) (puzzle.Setup, error) {
	recipe, err := askedRecipe(c)
	if err != nil {
		return puzzle.Setup{}, err
	}
	run := s.pool.Do
	if recipe.Width*recipe.Height > quickArea {
		run = s.pool.Background
	}
	ctx, cancel := context.WithTimeout(c.Request().Context(), generateTime)
	defer cancel()
	var picture nonogram.Grid
	err = run(ctx, func() (err error) {
		if picture, err = maker.Generate(ctx, recipe); errors.Is(err, context.DeadlineExceeded) {
			return domain.Refuse("start.generator_too_slow", "Seconds", generateTime.Seconds())
		}
		return err
	})
	name := domain.Say("start.generated_name", "Cause", recipe.Level.Name(), "Width", recipe.Width, "Height", recipe.Height, "Seed", recipe.Seed)
	return puzzle.Setup{Puzzle: nonogram.FromPicture(picture), Name: &name}, err
}

func askedRecipe(c echo.Context) (maker.Recipe, error) {
	seed, err := readSeed(c.FormValue("seed"))
	form := numbers{c: c, err: err}
	recipe := maker.Recipe{
		Width:  form.get("width", "form.width", nonogramview.NonogramSide),
		Height: form.get("height", "form.height", nonogramview.NonogramSide),
		Level:  solver.Level(cmp.Or(c.FormValue("level"), string(nonogramview.NonogramLevel))),
		Seed:   seed,
	}
	return recipe, form.err
}
