// Package puzzleeditor is the room in which a nonogram is drawn.
//
// A room stores its [Setup] as JSON, and these events. Places count from 0.
//
//	flip ROW COL …              these cells are inverted, as one step
//	flip ROW COL MARK …         the same in colour, where each turns into a letter or "."
//	picture WIDTH HEIGHT BITS   the picture is replaced, as one step. BITS is its cells in
//	                            reading order, eight to a byte from the high bit, in base64.
//	                            A colour picture has such bits for each binary digit of its
//	                            cells' places in the palette, from 1, and then its colours as
//	                            [game.WriteColouring] writes them.
//	                            If JSON follows, the step also sets the credits that it names
//	undo, redo
//	credits JSON                the new [Credits]
//	published LINK [JSON]       the draft, with these new credits if any, is now a puzzle with this watch link
package puzzleeditor

import (
	"encoding/json"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
)

// Setup is what a room starts from. It is stored as JSON.
type Setup struct {
	Picture nonogram.Grid `json:"picture"`
	nonogram.Colouring
	Credits Credits `json:"credits,omitzero"`
}

// Credits is what a puzzle says of itself.
type Credits struct {
	Title   string `json:"title,omitempty"`
	Author  string `json:"author,omitempty"`
	Licence string `json:"licence,omitempty"`
	// Secret hides the title from a player until the puzzle is solved.
	Secret bool `json:"secret,omitempty"`
}

// The names of a draft's own parts.
const (
	CreditsPart = "credits"
	StatusPart  = "status" // whether the review and the publication are up to date
)

// Game is a nonogram being drawn.
type Game struct {
	Setup // as it now stands
	// Revision changes whenever the picture does.
	Revision int
	// Review is the latest, which may be of an earlier revision of the same size, or nil.
	Review *Review
	// Link is the watch link of the latest publication, or "".
	Link string

	published Setup
	depth     *depth // nil until it is needed: see [Game.clueDepth]
	history   domain.History[step]
}

// Review is what the solver makes of one revision. No event records it.
type Review struct {
	maker.Report
	// Repair holds changes that leave one solution, if there are several and it was found.
	Repair   []maker.Change
	Revision int
	// Final says that no more is being worked out.
	Final bool
}

// Open lays out a stored setup.
func Open(setup string) (*Game, error) {
	g := &Game{}
	if err := json.Unmarshal([]byte(setup), &g.Setup); err != nil {
		return nil, err
	}
	return g, nonogram.CheckSize(g.Picture.Width(), g.Picture.Height())
}

// Title names the room.
func (g *Game) Title() domain.Message {
	if g.Credits.Title != "" {
		return domain.Say("draft.titled", "Title", g.Credits.Title)
	}
	return domain.Say("draft.untitled", "Width", g.Picture.Width(), "Height", g.Picture.Height())
}

// Draft returns a copy of the draft as it stands.
func (g *Game) Draft() Setup { return Setup{g.Picture.Clone(), g.Colouring, g.Credits} } // a palette is replaced, never changed

// Reviewed reports whether Review is of the picture as it stands.
func (g *Game) Reviewed() bool { return g.Review != nil && g.Review.Revision == g.Revision }

// Settled reports whether the solver has nothing left to say of the picture as it stands.
func (g *Game) Settled() bool { return g.Reviewed() && g.Review.Final }

// SetReview keeps a review, unless the picture has moved on or is settled.
func (g *Game) SetReview(r Review) {
	if r.Revision == g.Revision && !g.Settled() {
		g.Review = &r
	}
}

// Unpublished reports whether the draft differs from its latest publication.
func (g *Game) Unpublished() bool {
	return g.Credits != g.published.Credits || !samePicture(g.Drawing(), g.published.Drawing())
}

// CanUndo reports whether there is a step to take back.
func (g *Game) CanUndo() bool { return g.history.CanUndo() }

// CanRedo reports whether there is a step to take again.
func (g *Game) CanRedo() bool { return g.history.CanRedo() }

// Blank reports whether nothing is painted.
func (s Setup) Blank() bool { return len(s.Picture.Paints()) == 0 }

// Drawing returns the picture with its colours.
func (s Setup) Drawing() nonogram.Picture {
	return nonogram.Picture{Grid: s.Picture, Colouring: s.Colouring}
}

// Solution returns the picture as it solves [Setup.Puzzle].
func (s Setup) Solution() nonogram.Grid {
	if len(s.Picture.Paints()) < 2 {
		return s.Picture.Silhouette()
	}
	return s.Picture
}

// Puzzle returns the picture's clues with the credits, a secret title included. A picture of one colour makes a black and white puzzle.
func (s Setup) Puzzle() nonogram.Puzzle {
	p := s.Drawing().Puzzle().Simplified()
	p.Title, p.Author, p.Licence = s.Credits.Title, s.Credits.Author, s.Credits.Licence
	return p
}

// Handout is Puzzle for somebody who has yet to solve it: without a secret title.
func (s Setup) Handout() nonogram.Puzzle {
	p := s.Puzzle()
	if s.Credits.Secret {
		p.Title = ""
	}
	return p
}
