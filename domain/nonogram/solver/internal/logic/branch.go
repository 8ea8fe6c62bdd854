package logic

import (
	"context"
	"errors"

	"github.com/grilla/grilla/domain/nonogram"
)

// Branch appends solutions to found until it holds two.
func (b *Board) Branch(ctx context.Context, found *[]nonogram.Grid) error {
	if err := b.Probe(ctx); errors.Is(err, ErrContradiction) {
		return nil
	} else if err != nil {
		return err
	}
	if b.Open() == 0 {
		*found = append(*found, b.Grid())
		return nil
	}
	at, before := 0, len(b.trail)
	for b.known[at/b.width].At(at%b.width) != nonogram.Blank {
		at++
	}
	for cell := nonogram.Painted; cell <= nonogram.Crossed && len(*found) < 2; cell++ {
		b.put(mark{uint8(at % b.width), uint8(at / b.width), cell})
		if err := b.Branch(ctx, found); err != nil {
			return err
		}
		b.undo(before)
	}
	return nil
}
