package handlers

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/nonogramview"
)

func movePuzzle(r *move, p play.Puzzle) error {
	autoCross := cmp.Or(r.FormValue("crosses"), r.visitor.preference("crosses")) == "auto"
	if slices.Contains([]string{"hint", "explain", "apply", "check", "reveal", "try", "pause"}, r.FormValue("move")) && wantsPage(r) {
		r.back = "#board-frame" // without scripts too, the answer is in view under the board
	}
	return p.Move(ctxOf(r), r.cellMove(r.visitor.preference("mode")), autoCross)
}

// showBest answers with the visitor's best time at the room's puzzle, which no shared frame can hold.
func showBest(r *roomRequest, p play.Puzzle) error {
	best, ok, err := p.Best(ctxOf(r))
	switch {
	case err != nil:
		return err
	case !ok && r.QueryParams().Has("won"):
		return r.sendAnswer(r.reply(nonogramview.PuzzleUnearned()))
	case !ok:
		return r.NoContent(http.StatusNoContent)
	}
	fragments := []views.Fragment{nonogramview.PuzzleBest(best)}
	if r.QueryParams().Has("won") {
		if day, won := p.DayWon(ctxOf(r)); won {
			fragments = append(fragments, nonogramview.DayResult(day, r.server.proxies.Origin(r)))
		}
	}
	return r.sendAnswer(r.reply(fragments...))
}

// publish leads from a puzzle to its publication, with the link to share on view. A draft shows its link itself.
func publish(r *roomRequest) error {
	p, ok := play.As[play.Puzzle](r.room)
	if !ok {
		return only(publishDraft)(r)
	}
	ref, err := p.Publish(ctxOf(r))
	return r.refused(leadTo(r, views.PathOf(ref)+"#share", err))
}

func startSibling(r *roomRequest, p play.Puzzle) error {
	form := numbers{c: r}
	number := form.get("number", "start.number", 1)
	if form.err != nil {
		return form.err
	}
	ref, err := p.StartSibling(ctxOf(r), number)
	return enter(r, ref, err)
}

// printNonogram shows a puzzle's or a draft's sheet on a page of its own. A draft also has an answer key, at "?solution".
func printNonogram(r *roomRequest) error {
	var sheet play.Printout
	var err error = echo.ErrNotFound
	if p, ok := play.As[play.Puzzle](r.room); ok {
		sheet, err = p.Print(ctxOf(r))
	} else if e, ok := play.As[play.PuzzleEditor](r.room); ok {
		sheet, err = e.Print(ctxOf(r), r.QueryParams().Has("solution"))
	}
	if err != nil {
		return err
	}
	return render(r, http.StatusOK, nonogramview.PrintPage(sheet))
}
