package handlers

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/nonogramview"
)

// showBooklet shows the puzzles that the query names as they will print. With none, it offers the gallery to choose from.
func (s *Server) showBooklet(c echo.Context) error {
	choice, form := readBookletChoice(c), views.Form{Values: c.QueryParams()}
	perPage, answers, err := readBookletLayout(c)
	var booklet play.Booklet
	switch {
	case err != nil:
	case !choice.IsZero():
		booklet, err = s.play.Booklet(ctxOf(c), who(c), choice, answers)
	case form.Values.Has("chosen"):
		err = domain.Refuse("booklet.none_chosen")
	}
	status := http.StatusOK
	if err != nil {
		var reason domain.Message
		if status, reason = explain(err); !wantsPage(c) || status == http.StatusInternalServerError {
			return err
		}
		if form.Refusal = &reason; answers { // it may be the key alone that is refused
			booklet, _ = s.play.Booklet(ctxOf(c), who(c), choice, false)
		}
	}
	c.Response().Header().Set("X-Robots-Tag", "noindex") // its address may hold a room's
	if len(booklet.Puzzles) == 0 {
		return render(c, status, nonogramview.ChooseBookletPage(play.TaskPacks(), form))
	}
	return render(c, status, nonogramview.BookletPage(booklet, perPage, form))
}

func readBookletChoice(c echo.Context) play.BookletChoice {
	given := func(name string) []string {
		return slices.DeleteFunc(slices.Clone(c.QueryParams()[name]), func(text string) bool { return strings.TrimSpace(text) == "" })
	}
	choice := play.BookletChoice{Pack: c.QueryParam("pack"), Pictures: given("picture")}
	for _, text := range given("room") {
		choice.Rooms = append(choice.Rooms, *bookletLink(text))
	}
	choice.File, choice.Class = bookletLink(c.QueryParam("file")), bookletLink(c.QueryParam("class"))
	return choice
}

// bookletLink reads an address, a path, or the ID in one. It returns nil for no text.
func bookletLink(text string) *play.TypedLink {
	if text = strings.TrimSpace(text); text == "" {
		return nil
	}
	return &play.TypedLink{Text: text, Ref: cmp.Or(views.RefIn(text), play.RefTo(play.PuzzleKind, text))}
}

func readBookletLayout(c echo.Context) (perPage int, answers bool, err error) {
	perPage, _ = strconv.Atoi(cmp.Or(c.QueryParam("per_page"), "2"))
	if !slices.Contains(nonogramview.PuzzlesPerPage, perPage) {
		return 0, false, domain.Refuse("error.bad_choice", "Name", "per_page", "Choices", "1, 2, 4")
	}
	if !slices.Contains([]string{"", "on", "off"}, c.QueryParam("answers")) {
		return 0, false, domain.Refuse("error.bad_choice", "Name", "answers", "Choices", "on, off")
	}
	return perPage, c.QueryParam("answers") == "on", nil
}
