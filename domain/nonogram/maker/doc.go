// Package maker makes nonograms: it holds a gallery, generates puzzles by size
// and level, traces images, and reviews and repairs what an author draws.
package maker
