package play

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/format"
	"github.com/grilla/grilla/internal/class"
	"github.com/grilla/grilla/internal/game/puzzle"
	"github.com/grilla/grilla/internal/room"
)

const (
	// MaxBookletPuzzles is the most puzzles in one booklet.
	MaxBookletPuzzles = 100
	maxBookletCells   = 100_000
)

// BookletChoice names a booklet's puzzles. They are printed in the order of its fields.
type BookletChoice struct {
	Pack     string
	Pictures []string    // the gallery's, by their IDs
	Rooms    []TypedLink // puzzles and drafts
	File     *TypedLink  // a puzzle, for all those of the file that it came from
	Class    *TypedLink  // a teacher's link, for the tasks that are nonograms
}

// IsZero reports whether nothing is chosen.
func (c BookletChoice) IsZero() bool {
	return c.Pack == "" && len(c.Pictures)+len(c.Rooms) == 0 && c.File == nil && c.Class == nil
}

// Booklet is puzzles to print together.
type Booklet struct {
	Puzzles []BookletSheet
	Key     []BookletSheet // empty unless it was asked for
}

// BookletSheet is one puzzle of a [Booklet], or its answer.
type BookletSheet struct {
	Title         string
	Width, Height int
	SVG           string // as package format writes it, with its text escaped
}

// bookletEntry is a puzzle on its way into a booklet.
type bookletEntry struct {
	puzzle        nonogram.Puzzle
	name, subject domain.Message // the subject may give the picture away, and shows in the key alone
	solution      nonogram.Grid  // nil if the solver must find it
	guard         *Puzzle        // the room whose rules for the solution's download its key follows, if any
}

// Booklet lays out the chosen puzzles and, with answers, their key. It shows every answer or none.
func (s *Service) Booklet(ctx context.Context, v Visitor, choice BookletChoice, answers bool) (booklet Booklet, err error) {
	gathered := &gathering{service: s, visitor: v}
	defer gathered.close()
	if err := gathered.addAll(ctx, choice); err != nil {
		return Booklet{}, err
	}
	var guards []*Puzzle
	for _, entry := range gathered.entries {
		if answers && entry.guard != nil && !slices.Contains(guards, entry.guard) {
			if err := entry.guard.maySeeSolution(); err != nil {
				return Booklet{}, err
			}
			guards = append(guards, entry.guard)
		}
	}
	err = s.compute(ctx, verdictTimeout, func(ctx context.Context) (err error) {
		booklet, err = layOutBooklet(ctx, v, gathered.entries, answers)
		return err
	})
	for _, guard := range guards {
		if err == nil {
			err = guard.countSolutionSeen(ctx)
		}
	}
	if err != nil {
		return Booklet{}, err
	}
	return booklet, nil
}

func layOutBooklet(ctx context.Context, v Visitor, entries []bookletEntry, answers bool) (booklet Booklet, err error) {
	add := func(sheets *[]BookletSheet, p nonogram.Puzzle, name domain.Message) error {
		p.Title = "" // the page sets it, at one size for all
		title := v.Lang.Tell(domain.Say("booklet.numbered", "Number", len(*sheets)+1, "Cause", name))
		svg, err := format.Write(format.SVG, p, nil)
		*sheets = append(*sheets, BookletSheet{title, p.Width(), p.Height(), string(svg.Data)})
		return cmp.Or(err, ctx.Err())
	}
	for i, entry := range entries {
		err := add(&booklet.Puzzles, entry.puzzle, entry.name)
		if answers && err == nil && entry.solution == nil {
			entry.solution, err = pictureOf(ctx, entry.puzzle)
		}
		if answers && err == nil {
			entry.puzzle.Start = uncrossed(entry.solution)
			err = add(&booklet.Key, entry.puzzle, entry.subject)
		}
		if reason, refused := domain.Reason(err); refused {
			err = domain.Refuse("booklet.in_puzzle", "Number", i+1, "Cause", reason)
		}
		if err != nil {
			return Booklet{}, err
		}
	}
	return booklet, nil
}

func uncrossed(grid nonogram.Grid) nonogram.Grid {
	grid = grid.Clone()
	for _, row := range grid {
		for x, cell := range row {
			row[x] = cell.Uncrossed()
		}
	}
	return grid
}

// gathering collects a booklet's puzzles, within its limits, and holds their rooms open.
type gathering struct {
	service *Service
	visitor Visitor
	entries []bookletEntry
	cells   int
	rooms   []*Room
}

func (g *gathering) close() {
	for _, r := range g.rooms {
		r.Close()
	}
}

func (g *gathering) addAll(ctx context.Context, choice BookletChoice) error {
	if err := cmp.Or(Filter{Pack: choice.Pack}.check(), checkBookletSize(len(choice.Pictures)+len(choice.Rooms), 0)); err != nil {
		return err
	}
	var ids []string
	for _, pic := range pictures() {
		if pic.Pack == choice.Pack {
			ids = append(ids, pic.ID)
		}
	}
	for _, id := range append(ids, choice.Pictures...) {
		pic, err := findPicture(id)
		if err == nil {
			entry := entryOf(puzzle.Setup{Puzzle: pic.Puzzle(), Subject: &pic.Title})
			entry.solution = pic.Grid
			err = g.add(entry)
		}
		if err != nil {
			return err
		}
	}
	for _, link := range choice.Rooms {
		if err := g.addRoom(ctx, link, false); err != nil {
			return err
		}
	}
	if choice.File != nil {
		if err := g.addRoom(ctx, *choice.File, true); err != nil {
			return err
		}
	}
	if choice.Class != nil {
		return g.addClass(ctx, *choice.Class)
	}
	return nil
}

func (g *gathering) add(entry bookletEntry) error {
	g.entries, g.cells = append(g.entries, entry), g.cells+entry.puzzle.Width()*entry.puzzle.Height()
	return checkBookletSize(len(g.entries), g.cells)
}

func checkBookletSize(puzzles, cells int) error {
	if puzzles > MaxBookletPuzzles || cells > maxBookletCells {
		return domain.Refuse("booklet.too_large", "Puzzles", MaxBookletPuzzles, "Cells", maxBookletCells)
	}
	return nil
}

// entryOf names a puzzle as its room does before and after it is solved.
func entryOf(setup puzzle.Setup) bookletEntry {
	name := setup.UnsolvedTitle()
	return bookletEntry{puzzle: setup.Puzzle, name: name, subject: *cmp.Or(setup.Subject, &name)}
}

// addRoom adds the room's puzzle or, with wholeFile, all those of its file.
func (g *gathering) addRoom(ctx context.Context, link TypedLink, wholeFile bool) error {
	r, err := g.service.Open(ctx, g.visitor, link.Ref)
	if errors.Is(err, room.ErrNotFound) {
		err = domain.Refuse("booklet.no_puzzle_at", "Link", link.Text)
	}
	if err != nil {
		return err
	}
	g.rooms = append(g.rooms, r)
	if editor, ok := As[PuzzleEditor](r); ok {
		draft := editor.current()
		entry := entryOf(puzzle.Setup{Puzzle: draft.Handout()})
		entry.subject, entry.solution = entryOf(puzzle.Setup{Puzzle: draft.Puzzle()}).name, draft.Picture
		return g.add(entry)
	}
	p, ok := As[Puzzle](r)
	if !ok {
		return domain.Refuse("booklet.no_puzzle_at", "Link", link.Text)
	}
	own, err := g.service.made(ctx, g.visitor, r.shared.Creator)
	if err != nil {
		return err
	}
	guard := &p
	if own && p.game.Published && !p.game.ByPlayer { // its author does not play it
		guard = nil
	}
	setups := []puzzle.Setup{p.game.Setup}
	if wholeFile && len(p.game.Siblings) > 0 {
		setups = nil
		for _, sibling := range p.game.Siblings {
			setups = append(setups, puzzle.Setup{Puzzle: sibling})
		}
	}
	for _, setup := range setups {
		entry := entryOf(setup)
		entry.guard = guard
		if err := g.add(entry); err != nil {
			return err
		}
	}
	return nil
}

func (g *gathering) addClass(ctx context.Context, link TypedLink) error {
	c, err := g.service.OpenClass(ctx, g.visitor, link.Ref.Link)
	if errors.Is(err, room.ErrNotFound) {
		err = domain.Refuse("booklet.no_puzzle_at", "Link", link.Text)
	}
	if err != nil {
		return err
	}
	if err := c.MayTeach(); err != nil {
		return err
	}
	tasks, err := g.service.wholeTasks(ctx, c.class)
	before := len(g.entries)
	for _, task := range tasks {
		if task.Kind != PuzzleKind || err != nil {
			continue
		}
		var opened *puzzle.Game
		if opened, err = puzzle.Open(task.Setup); err == nil {
			entry := entryOf(opened.Setup)
			entry.name = task.Title
			err = g.add(entry)
		}
	}
	if err == nil && len(g.entries) == before {
		return domain.Refuse("booklet.no_puzzle_at", "Link", link.Text)
	}
	return err
}

// HasNonograms reports whether the class has tasks for a booklet.
func (r Roster) HasNonograms() bool {
	return slices.ContainsFunc(r.Tasks, func(task class.Task) bool { return task.Kind == PuzzleKind })
}
