package nonogram

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
)

// Fingerprint is the puzzle's identity, whatever room or file it is in: its clues, its starting
// cells and their colours. The credits are no part of it, nor are the letters that name the colours.
// Records are stored under it, so it never changes.
func (p Puzzle) Fingerprint() string {
	hash := sha256.New()
	write := func(values ...any) { _, _ = fmt.Fprintln(hash, values...) } // a hash takes every write
	for line := range p.Lines() {
		write(line.Column, []int(p.Clue(line)))
	}
	start := p.StartGrid()
	write(start.Silhouette().Strings())
	if p.Coloured() {
		// Colours are numbered as they first appear, which tells two letters of one colour apart.
		numbers, colours := map[Cell]byte{}, []RGB{p.RGB(Blank)}
		for line := range p.Lines() {
			start = append(start, p.linePaints(line))
		}
		for _, cells := range start {
			var numbered []byte
			for _, cell := range cells {
				if cell.IsPaint() && numbers[cell] == 0 {
					numbers[cell], colours = byte(len(colours)), append(colours, p.RGB(cell)) //nolint:gosec // at most MaxColours
				}
				numbered = append(numbered, numbers[cell])
			}
			write(hex.EncodeToString(numbered))
		}
		write(colours)
	}
	return hex.EncodeToString(hash.Sum(nil)[:12])
}
