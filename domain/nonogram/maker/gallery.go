package maker

import (
	"cmp"
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

// A pack is the file POSITION-ID.txt. Each of its pictures is a line "ID SUBJECT LEVEL BACKGROUND", its rows and
// an empty line. The subject completes the key of its title. A row has the puzzle's cells and then the painting's,
// in the letters of gallery/palette.txt, with a dot for the background. A colour puzzle's cells are its painting too,
// so its rows have only those.
//
//go:embed gallery/*-*.txt
var packFiles embed.FS

// dailySchedule has a line of seven picture IDs for each week, Monday first.
// A change to it changes the puzzles of past days.
//
//go:embed gallery/daily.txt
var dailySchedule string

// scheduleStart is a Monday on which the schedule begins. It repeats before and after.
var scheduleStart = time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC)

// Picture is one of the gallery's pictures. Its puzzle has one solution, which takes no search to find.
type Picture struct {
	ID    string // never changes, and says nothing of the subject
	Title domain.Message
	Grid  nonogram.Grid
	Pack  string       // the ID of its pack
	Level solver.Level // as [solver.Rate] gives it: Easy, Medium or Hard

	Colouring nonogram.Colouring // that of the grid's letters, in a colour puzzle
	Painting  Painting           // of the grid's size
}

// Puzzle returns the picture's clues, without its title.
func (p Picture) Puzzle() nonogram.Puzzle {
	return nonogram.Picture{Grid: p.Grid, Colouring: p.Colouring}.Puzzle()
}

// Pack is the gallery's pictures on one theme.
type Pack struct {
	ID       string // a lower-case word that never changes
	Title    domain.Message
	Pictures []Picture // smallest first
}

// Packs returns the gallery by theme, starting with the pack for beginners and ending with those of colour puzzles.
// Every picture is in one pack.
func Packs() []Pack {
	var packs []Pack
	for _, file := range embedded(packFiles.ReadDir("gallery")) {
		_, id, _ := strings.Cut(strings.TrimSuffix(file.Name(), ".txt"), "-")
		text := embedded(packFiles.ReadFile("gallery/" + file.Name()))
		packs = append(packs, Pack{ID: id, Title: domain.Say("gallery.pack_" + id), Pictures: parsePictures(id, string(text))})
	}
	return packs
}

func parsePictures(pack, text string) (pictures []Picture) {
	for entry := range strings.SplitSeq(strings.TrimSpace(text), "\n\n") {
		pictures = append(pictures, parsePicture(pack, strings.Split(entry, "\n")))
	}
	slices.SortFunc(pictures, smallestFirst)
	return pictures
}

func parsePicture(pack string, lines []string) Picture {
	words := strings.Fields(lines[0])
	id, subject, level, background := words[0], words[1], solver.Level(words[2]), words[3]
	picture := Picture{ID: id, Title: domain.Say("gallery.title_" + subject), Pack: pack, Level: level}
	picture.Painting.Background = background[0]
	var rows []string
	for _, line := range lines[1:] {
		cells, painted, _ := strings.Cut(line, " ")
		rows = append(rows, cells)
		picture.Painting.Rows = append(picture.Painting.Rows, strings.ReplaceAll(cmp.Or(painted, cells), ".", background))
	}
	picture.Grid = embedded(nonogram.ParseGrid(rows...))
	picture.Colouring = colouringOf(picture.Grid, background[0])
	return picture
}

// Gallery returns the pictures that come with Grilla, smallest first.
func Gallery() []Picture {
	var pictures []Picture
	for _, pack := range Packs() {
		pictures = append(pictures, pack.Pictures...)
	}
	slices.SortFunc(pictures, smallestFirst)
	return pictures
}

// smallestFirst orders pictures by their number of cells, and then by their IDs as numbers.
func smallestFirst(a, b Picture) int {
	return cmp.Or(
		cmp.Compare(a.Grid.Width()*a.Grid.Height(), b.Grid.Width()*b.Grid.Height()),
		cmp.Compare(len(a.ID), len(b.ID)),
		cmp.Compare(a.ID, b.ID),
	)
}

// DailyPicture returns a day's picture, going by the date in UTC so that it is the same for
// everyone. The week grows harder from Monday to Sunday, and a picture returns after 53 weeks.
func DailyPicture(now time.Time) Picture {
	const day = 24 * time.Hour
	pictures := scheduledPictures()
	days := (now.Truncate(day).Unix() - scheduleStart.Unix()) / int64(day/time.Second)
	period := int64(len(pictures))
	picture := pictures[(days%period+period)%period]
	picture.Grid, picture.Painting.Rows = picture.Grid.Clone(), slices.Clone(picture.Painting.Rows)
	return picture
}

var scheduledPictures = sync.OnceValue(func() (pictures []Picture) {
	byID := map[string]Picture{}
	for _, picture := range Gallery() {
		byID[picture.ID] = picture
	}
	for id := range strings.FieldsSeq(dailySchedule) {
		pictures = append(pictures, byID[id])
	}
	return pictures
})

// embedded unwraps a result that only a broken build can spoil.
func embedded[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Sprintf("maker: the embedded gallery is broken: %v", err))
	}
	return value
}
