package maker

import (
	"cmp"
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// A file is named ID-SUBJECT.txt, and the subject completes the key of its title.
//
//go:embed gallery/*.txt
var galleryFiles embed.FS

// Picture is one of the gallery's pictures. Its puzzle has one solution, which line logic finds.
type Picture struct {
	ID    string // never changes, and says nothing of the subject
	Title domain.Message
	Grid  nonogram.Grid
}

// Puzzle returns the picture's clues, without its title.
func (p Picture) Puzzle() nonogram.Puzzle { return nonogram.FromPicture(p.Grid) }

// Gallery returns the pictures that come with Grilla, smallest first.
func Gallery() []Picture {
	files := embedded(galleryFiles.ReadDir("gallery"))
	pictures := make([]Picture, len(files))
	for i, file := range files {
		id, subject, _ := strings.Cut(strings.TrimSuffix(file.Name(), ".txt"), "-")
		rows := strings.Fields(string(embedded(galleryFiles.ReadFile("gallery/" + file.Name()))))
		pictures[i] = Picture{ID: id, Title: domain.Say("gallery.title_" + subject), Grid: embedded(nonogram.ParseGrid(rows...))}
	}
	slices.SortStableFunc(pictures, func(a, b Picture) int {
		return cmp.Compare(a.Grid.Width()*a.Grid.Height(), b.Grid.Width()*b.Grid.Height())
	})
	return pictures
}

// embedded unwraps a result that only a broken build can spoil.
func embedded[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Sprintf("maker: the embedded gallery is broken: %v", err))
	}
	return value
}
