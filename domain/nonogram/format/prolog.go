package format

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/format/internal/prolog"
)

var prologSigns = regexp.MustCompile(`(?im)^\s*(:-|%|/\*)|\binit\s*\(|[\w']\s*\(\s*[\[%/]`)

func sniffProlog(doc document) bool {
	return strings.ContainsAny(doc.text, "(%*") && prologSigns.MatchString(doc.text)
}

var initFactStart = regexp.MustCompile(`(?i)\binit\s*\(\s*\[`)

func surelyProlog(doc document) bool { return initFactStart.MatchString(doc.text) }

// A claim is how strongly a fact stands as its file's puzzle.
type claim int

const (
	noClaim      claim = iota
	nearMiss           // it only explains why the file has no puzzle
	puzzleShaped       // another name or arity, with a puzzle's three lists first
	brokenInit         // the author's own puzzle: another must not silently take its place
	initFact
)

func claimOf(fact prolog.Fact) claim {
	isInit, lists := strings.EqualFold(fact.Text, "init"), 0
	for lists < min(3, len(fact.Args)) && isListOfLists(fact.Args[lists]) {
		lists++
	}
	opensAList := len(fact.Args) > 0 && fact.Args[0].Kind == prolog.List
	switch {
	case isInit && opensAList && fact.Err != nil:
		return brokenInit
	case isInit && opensAList && len(fact.Args) == 3:
		return initFact
	case fact.Err == nil && lists == 3:
		return puzzleShaped
	case isInit || fact.Err != nil && (lists > 0 || fact.Text == ""):
		return nearMiss
	}
	return noClaim
}

func isListOfLists(t prolog.Term) bool {
	return t.Kind == prolog.List && len(t.Args) > 0 && t.Args[0].Kind == prolog.List
}

// readProlog reads the fact with the strongest claim, and then the file's other puzzles.
func readProlog(doc document, c *collection) error {
	own, strongest := prolog.Fact{}, noClaim
	for fact := range prolog.Facts(doc.text) {
		if claim := claimOf(fact); claim > strongest {
			own, strongest = fact, claim
		}
	}
	if strongest == noClaim {
		return domain.Refuse("format.prolog_no_fact")
	}
	if err := c.add(parseFact(own)); err != nil {
		return err
	}
	noteAssumptions(own, strongest, c)
	for fact := range prolog.Facts(doc.text) {
		if fact.Place != own.Place && claimOf(fact) > nearMiss {
			if err := c.add(parseFact(fact)); err != nil {
				return err
			}
		}
	}
	return nil
}

func noteAssumptions(own prolog.Fact, strength claim, c *collection) {
	if strength != initFact {
		c.notice(domain.Say("format.prolog_other_fact", "Name", excerpt(own.Text), "Arity", len(own.Args), "Line", own.Line))
	}
	if own.Unstopped {
		c.notice(domain.Say("format.prolog_no_stop", "Line", own.Line))
	}
	for _, row := range own.Args[2].Args {
		if i := slices.IndexFunc(row.Args, func(t prolog.Term) bool { return t.Kind == prolog.Variable && t.Text == "X" }); i >= 0 {
			c.notice(reason(row.Args[i].Refuse(domain.Say("format.prolog_bare_x"))))
			return
		}
	}
}

func parseFact(fact prolog.Fact) (nonogram.Puzzle, error) {
	if fact.Err != nil {
		return nonogram.Puzzle{}, fact.Err
	}
	if len(fact.Args) < 3 {
		return nonogram.Puzzle{}, fact.Refuse(domain.Say("format.prolog_arity", "Count", len(fact.Args)))
	}
	p, err := parsePuzzleTerms(fact.Args[0], fact.Args[1], fact.Args[2])
	if !strings.EqualFold(fact.Text, "init") {
		p.Title = fact.Text
	}
	return p, err
}

// parsePuzzleTerms reads the three arguments that init/3 and put/8 share.
func parsePuzzleTerms(rows, cols, grid prolog.Term) (p nonogram.Puzzle, err error) {
	if err := cmp.Or(wantLists(rows), wantLists(cols), wantLists(grid)); err != nil {
		return p, err
	}
	if err := nonogram.CheckSize(len(cols.Args), len(rows.Args)); err != nil {
		return p, rows.Refuse(reason(err))
	}
	if p.Rows, err = parseClueTerms(rows); err != nil {
		return p, err
	}
	if p.Cols, err = parseClueTerms(cols); err != nil {
		return p, err
	}
	p.Start, err = parseGridTerm(grid, p.Width(), p.Height())
	return p, err
}

// wantLists refuses all but a list of lists.
func wantLists(t prolog.Term) error {
	for _, part := range append([]prolog.Term{t}, t.Args...) {
		if part.Kind != prolog.List {
			return part.Refuse(domain.Say("format.prolog_want_list", "Found", excerpt(part.String())))
		}
	}
	return nil
}

func parseClueTerms(lists prolog.Term) ([]nonogram.Clue, error) {
	clues := make([]nonogram.Clue, len(lists.Args))
	for i, list := range lists.Args {
		clues[i] = nonogram.Clue{}
		for _, run := range list.Args {
			var err error
			if clues[i], err = appendRun(clues[i], run.String()); err != nil {
				return nil, run.Refuse(reason(err))
			}
		}
	}
	return clues, nil
}

func parseGridTerm(rows prolog.Term, width, height int) (nonogram.Grid, error) {
	if len(rows.Args) != height {
		return nil, rows.Refuse(domain.Say("nonogram.grid_height", "Count", len(rows.Args), "Want", height))
	}
	grid := nonogram.NewGrid(width, height)
	for y, row := range rows.Args {
		if len(row.Args) != width {
			return nil, row.Refuse(domain.Say("format.prolog_ragged", "Row", y+1, "Count", len(row.Args), "Want", width))
		}
		for x, term := range row.Args {
			var ok bool
			if grid[y][x], ok = cellOf(term); !ok {
				return nil, term.Refuse(domain.Say("format.prolog_bad_cell", "Row", y+1, "Col", x+1, "Found", excerpt(term.String())))
			}
		}
	}
	return grid, nil
}

func cellOf(t prolog.Term) (cell nonogram.Cell, ok bool) {
	if t.Kind != prolog.Atom && t.Kind != prolog.String {
		return nonogram.Blank, t.Kind == prolog.Variable
	}
	switch t.Text {
	case "#":
		return nonogram.Painted, true
	case "X", "x":
		return nonogram.Crossed, true
	}
	return nonogram.Blank, t.Text == "_" || t.Text == "-"
}

func writeProlog(p solved) string {
	var b strings.Builder
	b.WriteString(":- module(init, [init/3]).\n\n")
	for _, credit := range []string{p.Title, p.Author, p.Licence} {
		if credit != "" {
			fmt.Fprintf(&b, "%% %s\n", credit)
		}
	}
	spell := strings.NewReplacer(".", "_, ", "#", `"#", `, "X", `"X", `)
	rows := p.Start.Strings()
	for y, row := range rows {
		rows[y] = "[" + strings.TrimSuffix(spell.Replace(row), ", ") + "]"
	}
	fmt.Fprintf(&b, "init(\n    %s,\n    %s,\n    [%s]\n).\n", clueLists(p.Rows), clueLists(p.Cols), strings.Join(rows, ",\n     "))
	return b.String()
}
