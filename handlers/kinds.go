package handlers

import (
	"github.com/a-h/templ"

	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/nonogramview"
	"github.com/grilla/grilla/views/retroscreenview"
	"github.com/grilla/grilla/views/robotsview"
)

// kinds gives each kind of room its page, its fragments and the readers of its forms.
var kinds = map[string]kind{
	play.PuzzleKind:       {pageOf(nonogramview.PuzzlePage), fragmentsOf(nonogramview.PuzzleFragments), moveIn(movePuzzle), forkWhole},
	play.PuzzleEditorKind: {pageOf(nonogramview.EditorPage), fragmentsOf(nonogramview.EditorFragments), moveIn(moveDraft), forkWhole},
	play.SimulationKind:   {pageOf(robotsview.SimulationPage), fragmentsOf(robotsview.SimulationFragments), moveIn(moveSimulation), forkWhole},
	play.BoardEditorKind:  {pageOf(robotsview.EditorPage), fragmentsOf(robotsview.EditorFragments), moveIn(moveBoard), forkWhole},
	play.ExperimentKind:   {pageOf(robotsview.ExperimentPage), fragmentsOf(robotsview.ExperimentFragments), moveIn(moveExperiment), forkWhole},
	play.ConsoleKind:      {consolePage, fragmentsOf(retroscreenview.DrawingFragments), moveIn(moveConsole), only(forkConsole)},
}

type kind struct {
	// page fetches whatever the page needs beside the game, with the room unlocked.
	page func(*roomRequest, views.Form) (pageView, error)
	// fragments renders the touched parts for everybody in one role, so it cannot
	// depend on who asks. For room.Whole it renders all that can change.
	fragments func(g play.Game, parts []room.Part, watching bool) []views.Fragment
	move      func(*move) error
	fork      func(*roomRequest) error
}

// A pageView is rendered while its game stands still.
type pageView func(views.Room, play.Game) templ.Component

// pageOf is for a page that needs nothing but the game.
func pageOf[G play.Game](page func(views.Room, G) templ.Component) func(*roomRequest, views.Form) (pageView, error) {
	return func(*roomRequest, views.Form) (pageView, error) {
		return func(frame views.Room, g play.Game) templ.Component { return page(frame, g.(G)) }, nil
	}
}

func fragmentsOf[G play.Game](fragments func(G, []room.Part, bool) []views.Fragment) func(play.Game, []room.Part, bool) []views.Fragment {
	return func(g play.Game, parts []room.Part, watching bool) []views.Fragment {
		return fragments(g.(G), parts, watching)
	}
}
