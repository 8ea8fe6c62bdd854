package puzzle

import (
	"slices"
	"sync"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
)

// bySubject holds the gallery's pictures by the key of their title.
var bySubject = sync.OnceValue(func() map[string][]maker.Picture {
	pictures := map[string][]maker.Picture{}
	for _, picture := range maker.Gallery() {
		pictures[picture.Title.Key] = append(pictures[picture.Title.Key], picture)
	}
	return pictures
})

// Painting returns the colours that reward a solved board, if that shows one of the gallery's pictures, and otherwise nil.
// A room does not store them, so those of earlier releases have them too.
func (g *Game) Painting() *maker.Painting {
	if !g.solved || g.Subject == nil {
		return nil
	}
	sameRow := func(painted, marked []nonogram.Cell) bool {
		return slices.EqualFunc(painted, marked, func(a, b nonogram.Cell) bool { return a == b.Uncrossed() })
	}
	for _, picture := range bySubject()[g.Subject.Key] {
		if slices.EqualFunc(picture.Grid, g.Board.Grid(), sameRow) {
			return &picture.Painting
		}
	}
	return nil
}
