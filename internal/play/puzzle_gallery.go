package play

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/internal/game/puzzle"
)

// nextPicture stands for the ID of the visitor's first unsolved picture.
const nextPicture = "next"

// picture is one of the gallery's, with the topic of its wins.
type picture struct {
	maker.Picture
	fingerprint string
}

func newPicture(p maker.Picture) picture { return picture{p, p.Puzzle().Fingerprint()} }

func (p picture) name() domain.Message { return domain.Say("start.picture_name", "Number", p.ID) }

func (p picture) setup(name domain.Message) puzzle.Setup {
	return puzzle.Setup{Puzzle: p.Puzzle(), Name: &name, Subject: &p.Title}
}

// The gallery is read once. Its pictures come smallest first.
var (
	packs    = sync.OnceValue(maker.Packs)
	pictures = sync.OnceValue(func() (all []picture) {
		for _, p := range maker.Gallery() {
			all = append(all, newPicture(p))
		}
		return all
	})
)

func findPicture(id string) (picture, error) {
	i := slices.IndexFunc(pictures(), func(p picture) bool { return p.ID == id })
	if i < 0 {
		return picture{}, domain.Refuse("gallery.unknown", "ID", id)
	}
	return pictures()[i], nil
}

// Offer is a ready-made puzzle, as far as one visitor may see it.
type Offer struct {
	ID            string         // a picture's, or a day's date
	Title         domain.Message // what it shows, once they have found out
	Width, Height int
	Level         solver.Level
	Picture       *maker.Painting // nil until they have found it
	Win           *puzzle.Win     // their best
	Begun         bool            // they have a board of it in progress
}

func (p progress) offer(pic picture) Offer {
	return p.offerAs(pic, pic.name(), p.Best, pic.fingerprint)
}

// offerAs is offer for a picture that is played under another name, and whose record is kept under another key.
func (p progress) offerAs(pic picture, name domain.Message, records map[string]puzzle.Record, key string) Offer {
	o := Offer{ID: pic.ID, Title: name, Width: pic.Grid.Width(), Height: pic.Grid.Height(), Level: pic.Level, Begun: p.begun(name)}
	if record, solved := records[key]; solved {
		// A day solved in the first release had a pattern, and not this picture.
		if o.Win = &record.Win; record.Fingerprint == pic.fingerprint {
			o.Title, o.Picture = pic.Title, &pic.Painting
		}
	}
	return o
}

// Size is a range of a picture's longer side.
type Size struct {
	Name        string
	Least, Most int
}

// The choices of a [Filter].
var (
	Sizes  = []Size{{"tiny", 5, 8}, {"small", 9, 12}, {"medium", 13, 17}, {"large", 18, 30}}
	Levels = []solver.Level{solver.Easy, solver.Medium, solver.Hard}
)

// Filter chooses among the gallery's pictures. An empty field takes any.
type Filter struct {
	Pack  string
	Size  string // a [Size]'s name
	Level solver.Level
}

func (f Filter) check() error {
	var packIDs, sizes, levels []string
	for _, pack := range packs() {
		packIDs = append(packIDs, pack.ID)
	}
	for _, size := range Sizes {
		sizes = append(sizes, size.Name)
	}
	for _, level := range Levels {
		levels = append(levels, string(level))
	}
	for _, field := range []struct {
		name, value string
		choices     []string
	}{{"pack", f.Pack, packIDs}, {"size", f.Size, sizes}, {"level", string(f.Level), levels}} {
		if field.value != "" && !slices.Contains(field.choices, field.value) {
			return domain.Refuse("error.bad_choice", "Name", field.name, "Choices", strings.Join(field.choices, ", "))
		}
	}
	return nil
}

func (f Filter) takes(p picture) bool {
	side := max(p.Grid.Width(), p.Grid.Height())
	sized := func(s Size) bool { return s.Name == f.Size && s.Least <= side && side <= s.Most }
	return (f.Level == "" || f.Level == p.Level) && (f.Size == "" || slices.ContainsFunc(Sizes, sized))
}

// Gallery is the pictures that a filter takes, with what one visitor has done in each.
type Gallery struct {
	Filter           Filter
	Packs            []Pack // those that have any
	Solved, Pictures int
}

// Pack is the part of a [Gallery] that has one theme.
type Pack struct {
	ID       string
	Title    domain.Message
	Coloured bool // its puzzles are colour nonograms
	Pictures []Offer
	Found    []*maker.Painting // those that are solved
}

// Gallery returns the pictures that a filter takes.
func (s *Service) Gallery(ctx context.Context, v Visitor, f Filter) (Gallery, error) {
	if err := f.check(); err != nil {
		return Gallery{}, err
	}
	return s.progressOf(ctx, v).gallery(f), nil
}

func (p progress) gallery(f Filter) Gallery {
	gallery := Gallery{Filter: f}
	for _, whole := range packs() {
		if f.Pack != "" && f.Pack != whole.ID {
			continue
		}
		pack := Pack{ID: whole.ID, Title: whole.Title, Coloured: whole.Pictures[0].Colouring.Coloured()}
		for _, pic := range pictures() {
			if pic.Pack != pack.ID || !f.takes(pic) {
				continue
			}
			offer := p.offer(pic)
			if pack.Pictures = append(pack.Pictures, offer); offer.Picture != nil {
				pack.Found = append(pack.Found, offer.Picture)
			}
		}
		if len(pack.Pictures) > 0 {
			gallery.Packs = append(gallery.Packs, pack)
			gallery.Solved, gallery.Pictures = gallery.Solved+len(pack.Found), gallery.Pictures+len(pack.Pictures)
		}
	}
	return gallery
}

// StartPicture leads to the visitor's board of the gallery's picture with that ID. The ID "next" stands for their
// first unsolved one: in the pack of the picture whose ID is after, if that is given and its pack has one left.
func (s *Service) StartPicture(ctx context.Context, v Visitor, id, after string) (ref Ref, err error) {
	p := s.progressOf(ctx, v)
	pic, err := findPicture(id)
	if id == nextPicture {
		pic, err = p.nextPicture(after), nil
	}
	if err != nil {
		return Ref{}, err
	}
	return s.startOrResume(ctx, v, p, pic.setup(pic.name()))
}

// nextPicture keeps to the last picture's pack, and then to its kind: colour, or black and white.
// It returns any picture once all are solved.
func (p progress) nextPicture(after string) picture {
	unsolved := slices.DeleteFunc(slices.Clone(pictures()), func(pic picture) bool {
		_, solved := p.Best[pic.fingerprint]
		return solved || pic.ID == after
	})
	if len(unsolved) == 0 {
		return pictures()[rand.IntN(len(pictures()))]
	}
	last, _ := findPicture(after) // with none, no picture is in its pack, and it is black and white
	if i := slices.IndexFunc(unsolved, func(pic picture) bool { return pic.Pack == last.Pack }); i >= 0 {
		return unsolved[i]
	}
	sameKind := func(pic picture) bool { return pic.Colouring.Coloured() == last.Colouring.Coloured() }
	return unsolved[max(slices.IndexFunc(unsolved, sameKind), 0)]
}

// suggested returns at most so many packs: first those that the visitor has begun, and last those that are complete.
// One of them is always in colour.
func (g Gallery) suggested(most int) []Pack {
	rank := func(p Pack) int {
		switch len(p.Found) {
		case len(p.Pictures):
			return 2
		case 0:
			return 1
		}
		return 0
	}
	packs := slices.SortedStableFunc(slices.Values(g.Packs), func(a, b Pack) int { return rank(a) - rank(b) })
	if first := slices.IndexFunc(packs, func(p Pack) bool { return p.Coloured }); first >= most {
		packs[most-1] = packs[first]
	}
	return packs[:min(most, len(packs))]
}
