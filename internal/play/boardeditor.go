package play

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/game/boardeditor"
	"github.com/grilla/grilla/internal/room"
)

// BoardEditor is a room in which a board for the robots is drawn.
type BoardEditor struct {
	*Room
	game *boardeditor.Game
}

// StartBoardEditor opens an editor on a board.
func (s *Service) StartBoardEditor(ctx context.Context, v Visitor, board robots.Board) (ref Ref, err error) {
	if err := boardeditor.Fits(board); err != nil {
		return Ref{}, err
	}
	return s.create(ctx, v, BoardEditorKind, boardeditor.Setup{Board: board}, nil)
}

// Move plays a move that is a line of text.
func (e BoardEditor) Move(ctx context.Context, text string) error {
	seed := rand.Uint64()
	return e.commit(ctx, func(time.Time) (room.Outcome, error) { return e.game.Resolve(text, seed) })
}

// Import puts a board in place of the room's.
func (e BoardEditor) Import(ctx context.Context, board robots.Board) error {
	if board == (robots.Board{}) {
		return domain.Refuse("floorplan.nothing_to_import")
	}
	if err := boardeditor.Fits(board); err != nil {
		return err
	}
	return e.commit(ctx, func(time.Time) (room.Outcome, error) { return e.game.Replace(board), nil })
}

// Board returns the board as it stands.
func (e BoardEditor) Board() robots.Board { return read(e.Room, e.game.Board) }

func (e BoardEditor) export(_ context.Context, format string) (File, error) {
	return boardFile(e.Board(), format)
}

// boardFile is a board as a download.
func boardFile(board robots.Board, format string) (File, error) {
	switch format {
	case "txt":
		return File{"board.txt", plainText, []byte(board.String())}, nil
	case "map":
		return File{"board.map", plainText, []byte(board.MovingAI())}, nil
	}
	return File{}, unknownFormat(format)
}

func (e BoardEditor) state(head StateHead) any {
	board := e.game.Board()
	unreachable := [][2]int{}
	for _, p := range board.Unreachable() {
		unreachable = append(unreachable, [2]int{p.X, p.Y})
	}
	return struct {
		StateHead
		Board       robots.Board `json:"board"`
		Unreachable [][2]int     `json:"unreachable"`
		Valid       bool         `json:"valid"`
	}{head, board, unreachable, board.Validate() == nil}
}
