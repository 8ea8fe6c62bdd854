package nonogramview

import (
	"context"
	"fmt"
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/format"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/game/puzzleeditor"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
)

// repairShape is stamped on each cell that the repair would change.
const repairShape = "m.08 .08h.78v.78h-.78z"

// dotted returns a path through the middles of cells that come in reading order. Its
// dashes put a dot on each, so a large ambiguous area costs a few bytes a row.
func dotted(cells []domain.Point) string {
	var path []byte
	for len(cells) > 0 {
		run := 1
		for run < len(cells) && cells[run] == cells[0].Add(domain.Point{X: run}) {
			run++
		}
		path, cells = fmt.Appendf(path, "M%d.47 %d.47h%d.1", cells[0].X, cells[0].Y, run-1), cells[run:]
	}
	return string(path)
}

// draftView is a draft as an author, or as a watcher, sees it.
type draftView struct {
	*puzzleeditor.Game
	board   *clueBoard
	drawing bool
	origin  string // of links to share; only a whole page has it
}

func viewDraft(g *puzzleeditor.Game, watching bool) draftView {
	rows, columns := g.ClueSpace()
	// A number takes a digit and a space. Each that has a second digit takes 11 cells of the row, and a third 101.
	cells := g.Picture.Width() + 1
	characters := 2*rows - 1 + min(rows, cells/11) + cells/101
	p := g.Drawing().Puzzle()
	p.Colouring = g.Colouring // with the colours that are not in use yet
	board := &clueBoard{puzzle: p, grid: g.Picture, locked: watching, rowSpace: characters, columnSpace: columns}
	return draftView{Game: g, board: board, drawing: !watching}
}

// secret returns what the checkbox of that name sends.
func (d draftView) secret() string {
	if d.Credits.Secret {
		return "on"
	}
	return ""
}

// downloads says of each puzzle file whether it holds the picture: clues alone may have other solutions too.
func (d draftView) downloads(ctx context.Context) []views.Download {
	p := d.board.puzzle // by its palette, and not by its cells, so that a stroke leaves the list as it is
	if p.Author, p.Licence = d.Credits.Author, d.Credits.Licence; !d.Credits.Secret {
		p.Title = d.Credits.Title
	}
	downloads := puzzleDownloads(ctx, p)
	for i, download := range downloads {
		switch f := format.Format(download.Format); {
		case f == format.PNG || f == format.SVG || f.NeedsSolution():
		case f.KeepsSolution():
			downloads[i].Help += " " + views.T(ctx, "draft.keeps_picture")
		default:
			downloads[i].Help += " " + views.T(ctx, "draft.drops_picture")
		}
	}
	return downloads
}

// withCaveat gives the page's notice what there is to say of a file that was just opened.
func withCaveat(form views.Form) views.Form {
	if key := form.Value("opened", ""); slices.Contains(play.Caveats, key) {
		form.Refusal = new(domain.Say(key))
	}
	return form
}

// EditorFragments renders the parts of a draft.
func EditorFragments(g *puzzleeditor.Game, parts []room.Part, watching bool) []views.Fragment {
	d := viewDraft(g, watching)
	return d.board.fragments(parts, d.fragments)
}

func (d draftView) fragments(part string) []views.Fragment {
	switch part {
	case game.HistoryPart:
		return d.board.controls(views.Fragment{ID: "history", View: views.UndoRedo(d)})
	case puzzleeditor.CreditsPart:
		return append(d.board.controls(views.Fragment{ID: "facts", View: d.facts()}), views.TitleFragment(d.Title()),
			views.DownloadsFragment(d.downloads))
	case puzzleeditor.StatusPart:
		return append(d.board.controls(views.Fragment{ID: "publication", View: d.publication()}), views.Fragment{ID: "judging", View: d.judging()})
	case room.Aside.Name:
		return append(d.board.controls(views.Fragment{ID: "caveat", View: d.caveat()}),
			views.Fragment{ID: "judging", View: d.judging()}, views.Fragment{ID: "review", View: d.review()}, views.Fragment{ID: "doubts", View: d.doubts()})
	}
	whole := append([]views.Fragment{{ID: "board", View: d.sheet()}}, d.board.controls(
		views.Fragment{ID: "palette", View: swatches(d.Colouring, nonogram.Blank)},
		views.Fragment{ID: "colour-fields", View: d.colourFields()},
		views.Fragment{ID: "aids", View: d.aids()},
	)...)
	for _, name := range []string{game.HistoryPart, puzzleeditor.CreditsPart, puzzleeditor.StatusPart, room.Aside.Name} {
		whole = append(whole, d.fragments(name)...)
	}
	return whole
}
