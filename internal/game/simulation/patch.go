package simulation

import (
	"iter"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
)

// A floor is cut into square patches, in row-major order, so that a tick sends only those where something changed.
const patchSide = robots.MaxPlainSide

func patchesAlong(cells int) int { return (cells + patchSide - 1) / patchSide }

// Patches returns how many patches the floor has.
func (l Lane) Patches() int {
	return patchesAlong(l.Board().Width()) * patchesAlong(l.Board().Height())
}

// Patch returns a patch's dirt at a tick, and its cells that no robot has sensed yet, each in row-major order.
func (l Lane) Patch(patch, tick int) (dirt, unsensed []domain.Point) {
	for p := range l.cells(patch) {
		if l.Dirty(p, tick) {
			dirt = append(dirt, p)
		}
		if !l.Sensed(p, tick) {
			unsensed = append(unsensed, p)
		}
	}
	return dirt, unsensed
}

func (l Lane) patchDiffers(patch, early, late int) bool {
	_, limited := l.Sense()
	cleaned := l.DirtLeft(early) != l.DirtLeft(late)
	if !limited && !cleaned {
		return false
	}
	for p := range l.cells(patch) {
		if limited && l.Sensed(p, early) != l.Sensed(p, late) || cleaned && l.Dirty(p, early) && !l.Dirty(p, late) {
			return true
		}
	}
	return false
}

func (l Lane) cells(patch int) iter.Seq[domain.Point] {
	width, height := l.Board().Width(), l.Board().Height()
	left, top := patch%patchesAlong(width)*patchSide, patch/patchesAlong(width)*patchSide
	return func(yield func(domain.Point) bool) {
		for y := top; y < min(top+patchSide, height); y++ {
			for x := left; x < min(left+patchSide, width); x++ {
				if !yield(domain.Point{X: x, Y: y}) {
					return
				}
			}
		}
	}
}
