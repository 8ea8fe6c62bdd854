package play

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/internal/game/puzzle"
	"github.com/grilla/grilla/internal/room"
)

const (
	nextPicture = "next" // stands for the ID of the visitor's first unsolved picture
	today       = "today"
	// resumableRooms is how far back among a visitor's rooms an unfinished puzzle is looked for.
	resumableRooms = 200
)

// Gallery is the ready-made puzzles, with what one visitor has done in each.
type Gallery struct {
	Daily    Offer
	Weekday  time.Weekday // of the daily puzzle
	Pictures []Offer
	Solved   int    // of the pictures
	Resume   string // the room in which the puzzle that Play would start is under way
}

// Offer is a ready-made puzzle. Its Picture and Subject may show only once it has a Win.
type Offer struct {
	ID      string // a picture's, or a day's date
	Name    domain.Message
	Subject *domain.Message
	Picture nonogram.Grid
	Level   solver.Level
	Win     *puzzle.Win // the visitor's best
	Room    string      // where the visitor left it unfinished

	fingerprint string
}

func newOffer(id string, name domain.Message, subject *domain.Message, picture nonogram.Grid, level solver.Level) Offer {
	return Offer{ID: id, Name: name, Subject: subject, Picture: picture, Level: level, fingerprint: puzzle.Fingerprint(nonogram.FromPicture(picture))}
}

func (s *Service) startOffer(ctx context.Context, v Visitor, o Offer) (string, error) {
	return s.create(ctx, v, PuzzleKind, puzzle.Setup{Puzzle: nonogram.FromPicture(o.Picture), Name: &o.Name, Subject: o.Subject}, nil)
}

var pictureOffers = sync.OnceValue(func() (offers []Offer) {
	for _, picture := range maker.Gallery() {
		rating, _ := solver.Rate(context.Background(), picture.Puzzle()) // a picture solves its own clues
		name := domain.Say("start.picture_name", "Number", picture.ID)
		offers = append(offers, newOffer(picture.ID, name, &picture.Title, picture.Grid, rating.Level))
	}
	return offers
})

// lastDaily saves generating the day's puzzle for every visitor.
var lastDaily atomic.Pointer[Offer]

func dailyOffer(ctx context.Context, day time.Time) (Offer, error) {
	date := day.UTC().Format(time.DateOnly)
	if last := lastDaily.Load(); last != nil && last.ID == date {
		return *last, nil
	}
	recipe := maker.Daily(day)
	picture, err := maker.Generate(ctx, recipe)
	if err != nil {
		return Offer{}, err
	}
	daily := newOffer(date, domain.Say("start.daily_name", "Date", date), nil, picture, recipe.Level)
	lastDaily.Store(&daily)
	return daily, nil
}

// StartDaily starts the puzzle of a date, or of "today". It takes past dates too, so that
// a page left open over midnight gives the puzzle that it showed.
func (s *Service) StartDaily(ctx context.Context, v Visitor, date string) (path string, err error) {
	day := s.Now()
	if date != today {
		asked, err := time.Parse(time.DateOnly, date)
		if err != nil || asked.After(day) {
			return "", domain.Refuse("start.bad_date", "Text", date, "Today", day.UTC().Format(time.DateOnly))
		}
		day = asked
	}
	daily, err := dailyOffer(ctx, day)
	if err != nil {
		return "", err
	}
	return s.startOffer(ctx, v, daily)
}

// StartPicture starts the gallery's picture with that ID, or with "next" the visitor's first unsolved one.
func (s *Service) StartPicture(ctx context.Context, v Visitor, id string) (path string, err error) {
	if id == nextPicture {
		return s.startOffer(ctx, v, firstUnsolved(s.wins(ctx, v)))
	}
	i := slices.IndexFunc(pictureOffers(), func(o Offer) bool { return o.ID == id })
	if i < 0 {
		return "", domain.Refuse("gallery.unknown", "ID", id)
	}
	return s.startOffer(ctx, v, pictureOffers()[i])
}

// firstUnsolved returns the smallest picture that has no win, or any picture once all have.
func firstUnsolved(wins map[string]puzzle.Win) Offer {
	offers := pictureOffers()
	for _, offer := range offers {
		if _, solved := wins[offer.fingerprint]; !solved {
			return offer
		}
	}
	return offers[rand.IntN(len(offers))]
}

// Gallery returns the daily puzzle and the pictures, with what the visitor has done in each.
func (s *Service) Gallery(ctx context.Context, v Visitor) (gallery Gallery) {
	wins, rooms := s.wins(ctx, v), map[string]string{}
	for _, recent := range slices.Backward(s.Recent(ctx, v, resumableRooms)) {
		if !recent.Watching {
			rooms[recent.Title.String()] = recent.Path
		}
	}
	withProgress := func(o Offer) Offer {
		if win, solved := wins[o.fingerprint]; solved {
			o.Win = &win
		} else {
			o.Room = rooms[o.Name.String()]
		}
		return o
	}
	for _, offer := range pictureOffers() {
		if offer = withProgress(offer); offer.Win != nil {
			gallery.Solved++
		}
		gallery.Pictures = append(gallery.Pictures, offer)
	}
	if s.initFile == nil {
		gallery.Resume = withProgress(firstUnsolved(wins)).Room
	}
	now := s.Now().UTC()
	if daily, err := dailyOffer(ctx, now); err == nil { // only a visitor who left can stop it
		gallery.Daily, gallery.Weekday = withProgress(daily), now.Weekday()
	}
	return gallery
}

// wins returns the visitor's best win at each puzzle. Without the store there are none, and puzzles can still be shown.
func (s *Service) wins(ctx context.Context, v Visitor) map[string]puzzle.Win {
	if !v.Returning {
		return nil
	}
	achievements, err := s.store.Achievements(ctx, room.Query{Visitor: v.ID, Kinds: []string{PuzzleKind}})
	if err != nil {
		s.log.Warn("cannot list solved puzzles", "error", err)
	}
	return puzzle.Bests(achievements)
}
