package handlers

import (
	"cmp"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/handlers/middleware"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/nonogramview"
)

func (s *Server) nonogramRoutes(g *echo.Group) {
	g.GET("", s.showNonogramStart)
	g.POST("", s.createPuzzle)
	g.POST("/clues", s.checkClues)
	s.policies.Declare(s.echo.GET(nonogramview.ColoursPath, sendColours), middleware.Policy{Public: true})
	g.GET("/gallery", s.showGallery)
	g.GET("/daily", s.showCalendar)
	g.GET("/booklet", s.showBooklet)
	s.echo.GET(resumePath, s.resume)
	g.GET("/lessons", showLessons)
	g.GET("/lessons/:name", showLesson)
	g.POST("/:id/siblings", s.inRoom(only(startSibling)))
	g.GET("/:id/best", s.inRoom(only(showBest)))
	g.GET("/:id/print", s.inRoom(printNonogram))
	g.GET("/:id/export/plunit", s.inRoom(exportSuite))

	g.POST("/drafts", s.createDraft)
	g.GET("/drafts", backToForm)
	g.POST("/:id/publish", s.inRoom(publish))
	g.GET("/:id/image", s.inRoom(only(showImage)))
	s.policies.Declare(g.POST("/:id/image", s.inRoom(only(uploadImage))), photographs)
	g.POST("/:id/trace", s.inRoom(only(useTracing)))
	g.GET("/:id/image.png", s.inRoom(only(sendImage)))
}

func (s *Server) showNonogramStart(c echo.Context) error {
	return render(c, http.StatusOK, s.nonogramStart(c, views.Form{Values: c.QueryParams()}))
}

func (s *Server) nonogramStart(c echo.Context, form views.Form) templ.Component {
	return nonogramview.StartPage(s.play.PuzzleStart(ctxOf(c), who(c)), form)
}

func (s *Server) createPuzzle(c echo.Context) error {
	ref, err := s.startAskedPuzzle(c)
	return formPage(c, s.enterFromFile(c, ref, err), "/nonogram", func(form views.Form) templ.Component { return s.nonogramStart(c, form) })
}

// startAskedPuzzle starts the puzzle that a form's fields ask for.
func (s *Server) startAskedPuzzle(c echo.Context) (ref play.Ref, err error) {
	ctx, v := ctxOf(c), who(c)
	file, err := upload(c)
	form := numbers{c: c, err: err}
	number := form.get("number", "start.number", 1)
	switch {
	case form.err != nil:
		return play.Ref{}, form.err
	case file.Name != "":
		return s.play.StartPuzzleFile(ctx, v, file, number)
	case filled(c, "puzzle"):
		// The mark says that this is UTF-8, whatever an XML declaration in it does.
		return s.play.StartPuzzleFile(ctx, v, play.File{Data: []byte("\uFEFF" + c.FormValue("puzzle"))}, number)
	case c.Request().Form.Has("rows") || c.Request().Form.Has("columns"):
		return s.play.StartClues(ctx, v, c.FormValue("rows"), c.FormValue("columns"))
	case filled(c, "open"):
		return play.Ref{}, domain.Refuse("start.nothing_to_open")
	case filled(c, "picture"):
		return s.play.StartPicture(ctx, v, c.FormValue("picture"), c.FormValue("after"))
	case filled(c, "daily"):
		return s.play.StartDaily(ctx, v, c.FormValue("daily"))
	case filled(c, "level") || filled(c, "width") || filled(c, "height") || filled(c, "seed") || filled(c, "colours"):
		recipe, err := readPuzzleRecipe(c)
		if err != nil {
			return play.Ref{}, err
		}
		return s.play.StartGenerated(ctx, v, recipe)
	}
	return s.play.StartPuzzle(ctx, v, number)
}

func readPuzzleRecipe(c echo.Context) (maker.Recipe, error) {
	seed, err := play.ReadSeed(c.FormValue("seed"))
	form := numbers{c: c, err: err}
	recipe := maker.Recipe{
		Width:   form.get("width", "form.width", play.DefaultPuzzleSide),
		Height:  form.get("height", "form.height", play.DefaultPuzzleSide),
		Level:   cmp.Or(solver.Level(c.FormValue("level")), play.DefaultPuzzleLevel),
		Seed:    seed,
		Colours: form.get("colours", "draft.colours", 1),
	}
	return recipe, form.err
}
