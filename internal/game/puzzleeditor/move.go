package puzzleeditor

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/room"
)

// MaxCredit is the most characters in a title, an author or a licence.
const MaxCredit = 200

var directions = map[string]domain.Point{"left": {X: -1}, "right": {X: 1}, "up": {Y: -1}, "down": {Y: 1}}

// Resolve works out the event that a move comes to, from an author who last chose the colour with that letter.
func (g *Game) Resolve(move, colour string) (room.Outcome, error) {
	switch verb, words := game.Split(move); {
	case verb == "paint" || verb == "erase":
		return g.stroke(verb, words, colour)
	case verb == "colour":
		return g.recolour(words)
	case verb == "background":
		return g.setBackground(words)
	case verb == "resize":
		return g.resize(words)
	case verb == "shift":
		by, ok := directions[strings.ToLower(strings.Join(words, " "))]
		if !ok {
			return room.Outcome{}, domain.Refuse("draft.usage_shift")
		}
		return g.Replace(g.shifted(by)), nil
	case len(words) > 0:
	case verb == "invert" && g.Coloured():
		return room.Outcome{}, domain.Refuse("draft.invert_colour")
	case verb == "invert":
		return g.Replace(Inverted(g.Picture)), nil
	case verb == "clear":
		return g.Replace(nonogram.Picture{Grid: nonogram.NewGrid(g.Picture.Width(), g.Picture.Height()), Colouring: g.Colouring}), nil
	case verb == "undo" || verb == "redo":
		return game.UndoOrRedo(g, verb)
	}
	return room.Outcome{}, domain.Refuse("draft.unknown_move", "Move", game.Excerpt(move))
}

// stroke erases its cells, or paints them. As on a puzzle's board, painting erases if the first cell has that paint already.
func (g *Game) stroke(verb string, words []string, colour string) (room.Outcome, error) {
	words, brush, err := game.CutBrush(words, g.Colouring)
	if err != nil {
		return room.Outcome{}, err
	}
	cells, ok := readStroke(words)
	if !ok {
		return room.Outcome{}, domain.Refuse("draft.usage_stroke", "Verb", verb)
	}
	if i := slices.IndexFunc(cells, g.outside); i >= 0 {
		return room.Outcome{}, domain.Refuse("nonogram.outside",
			"Row", cells[i].Y, "Col", cells[i].X, "LastRow", g.Picture.Height()-1, "LastCol", g.Picture.Width()-1)
	}
	now := cmp.Or(brush.Paint, game.ChosenPaint(g.Colouring, colour))
	if first := *cmp.Or(brush.Seen, new(g.Picture.At(cells[0]))); verb == "erase" || first == now {
		now = nonogram.Blank
	}
	var changes []maker.Change
	passed := map[domain.Point]bool{} // a stroke may cross itself
	for _, at := range cells {
		if !passed[at] && g.Picture.At(at) != now {
			passed[at], changes = true, append(changes, maker.Change{At: at, Cell: now})
		}
	}
	return g.Change(changes), nil
}

func (g *Game) resize(words []string) (room.Outcome, error) {
	width, height, ok := game.Pair(words...)
	if !ok {
		return room.Outcome{}, domain.Refuse("draft.usage_resize", "Max", nonogram.MaxSide)
	}
	if err := nonogram.CheckSize(width, height); err != nil {
		return room.Outcome{}, err
	}
	return g.Replace(g.resized(width, height)), nil
}

// Replace works out the event that puts a picture of a valid size in place of the draft's.
func (g *Game) Replace(picture nonogram.Picture) room.Outcome {
	if samePicture(picture, g.Drawing()) {
		return room.Outcome{}
	}
	return room.Outcome{Event: "picture " + pack(picture)}
}

// Clean returns the credits with each as one line of text, or refuses one that is too long.
func (c Credits) Clean() (Credits, error) {
	for _, credit := range []*string{&c.Title, &c.Author, &c.Licence} {
		words := strings.FieldsFunc(strings.ToValidUTF8(*credit, " "), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
		if *credit = strings.Join(words, " "); utf8.RuneCountInString(*credit) > MaxCredit {
			return c, domain.Refuse("draft.long_credit", "Max", MaxCredit)
		}
	}
	return c, nil
}

// Credit works out the event that sets the credits.
func (g *Game) Credit(c Credits) (room.Outcome, error) {
	c, err := c.Clean()
	if err != nil || c == g.Credits {
		return room.Outcome{}, err
	}
	text, err := json.Marshal(c)
	return room.Outcome{Event: "credits " + string(text)}, err
}

// Publish works out the one event that records a publication, which was made from that draft with those credits.
func (g *Game) Publish(link string, draft Setup, credits Credits) (room.Outcome, error) {
	if draft.Credits != g.Credits || !samePicture(draft.Drawing(), g.Drawing()) {
		return room.Outcome{}, domain.Refuse("draft.changed_meanwhile")
	}
	credited, err := g.Credit(credits)
	return room.Outcome{Event: "published " + link + strings.TrimPrefix(credited.Event, "credits")}, err
}
