package handlers

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/internal/game/puzzle"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views/nonogramview"
)

const (
	nextPicture = "next" // stands for the ID of the visitor's first unsolved picture
	today       = "today"
	// resumableRooms is how far back among a visitor's rooms an unfinished puzzle is looked for.
	resumableRooms = 200
)

// shelved is a puzzle that the start page offers, as it is before anybody has played it.
type shelved struct {
	nonogramview.NonogramOffer
	fingerprint string
}

func shelve(id string, name domain.Message, subject *domain.Message, picture nonogram.Grid, level solver.Level) shelved {
	offer := nonogramview.NonogramOffer{ID: id, Name: name, Subject: subject, Picture: picture, Level: level}
	return shelved{offer, puzzle.Fingerprint(nonogram.FromPicture(picture))}
}

func (p shelved) setup() puzzle.Setup {
	return puzzle.Setup{Puzzle: nonogram.FromPicture(p.Picture), Name: &p.Name, Subject: p.Subject}
}

var shelvedGallery = sync.OnceValue(func() (gallery []shelved) {
	for _, picture := range maker.Gallery() {
		rating, _ := solver.Rate(context.Background(), picture.Puzzle()) // a picture solves its own clues
		name := domain.Say("start.picture_name", "Number", picture.ID)
		gallery = append(gallery, shelve(picture.ID, name, &picture.Title, picture.Grid, rating.Level))
	}
	return gallery
})

// lastDaily saves generating the day's puzzle for every visitor.
var lastDaily atomic.Pointer[shelved]

func shelvedDaily(ctx context.Context, day time.Time) (shelved, error) {
	date := day.UTC().Format(time.DateOnly)
	if last := lastDaily.Load(); last != nil && last.ID == date {
		return *last, nil
	}
	recipe := maker.Daily(day)
	picture, err := maker.Generate(ctx, recipe)
	if err != nil {
		return shelved{}, err
	}
	daily := shelve(date, domain.Say("start.daily_name", "Date", date), nil, picture, recipe.Level)
	lastDaily.Store(&daily)
	return daily, nil
}

// dailyPuzzle takes past dates too, so that a page left open over midnight gives the puzzle that it showed.
func (s *Server) dailyPuzzle(ctx context.Context, date string) (puzzle.Setup, error) {
	day := s.Store.Now()
	if date != today {
		asked, err := time.Parse(time.DateOnly, date)
		if err != nil || asked.After(day) {
			return puzzle.Setup{}, domain.Refuse("start.bad_date", "Text", date, "Today", day.UTC().Format(time.DateOnly))
		}
		day = asked
	}
	daily, err := shelvedDaily(ctx, day)
	return daily.setup(), err
}

func (s *Server) galleryPuzzle(c echo.Context, id string) (puzzle.Setup, error) {
	gallery := shelvedGallery()
	if id == nextPicture {
		return firstUnsolved(gallery, s.winsOf(c)).setup(), nil
	}
	i := slices.IndexFunc(gallery, func(p shelved) bool { return p.ID == id })
	if i < 0 {
		return puzzle.Setup{}, domain.Refuse("gallery.unknown", "ID", id)
	}
	return gallery[i].setup(), nil
}

// firstUnsolved returns the smallest picture that has no win, or any picture once all have.
func firstUnsolved(gallery []shelved, wins map[string]puzzle.Win) shelved {
	for _, picture := range gallery {
		if _, solved := wins[picture.fingerprint]; !solved {
			return picture
		}
	}
	return gallery[rand.IntN(len(gallery))]
}

// shelfOf returns the daily puzzle and the gallery, with what the visitor has done in each.
func (s *Server) shelfOf(c echo.Context) (shelf nonogramview.NonogramShelf) {
	wins, rooms := s.winsOf(c), s.puzzleRoomsOf(c)
	offer := func(p shelved) nonogramview.NonogramOffer {
		if win, solved := wins[p.fingerprint]; solved {
			p.Win = &win
		} else if title, err := json.Marshal(p.Name); err == nil {
			p.Room = rooms[string(title)]
		}
		return p.NonogramOffer
	}
	for _, picture := range shelvedGallery() {
		shelf.Gallery = append(shelf.Gallery, offer(picture))
	}
	if s.InitFile == nil {
		shelf.Resume = offer(firstUnsolved(shelvedGallery(), wins)).Room
	}
	now := s.Store.Now().UTC()
	if daily, err := shelvedDaily(c.Request().Context(), now); err == nil { // only a visitor who left can stop it
		shelf.Daily, shelf.Weekday = offer(daily), now.Weekday()
	}
	return shelf
}

// winsOf returns the visitor's best win at each puzzle. Without the store there are none, and puzzles can still be shown.
func (s *Server) winsOf(c echo.Context) map[string]puzzle.Win {
	v := visitorOf(c)
	if !v.known {
		return nil
	}
	achievements, err := s.Store.Achievements(c.Request().Context(), room.Query{Visitor: v.id, Kinds: []string{puzzleKind}})
	if err != nil {
		s.Log.Warn("cannot list solved puzzles", "error", err)
	}
	return puzzle.Bests(achievements)
}

// puzzleRoomsOf returns the path of the latest puzzle room in which the visitor plays, by its title as JSON.
func (s *Server) puzzleRoomsOf(c echo.Context) map[string]string {
	visits, err := s.Store.Recent(c.Request().Context(), visitorOf(c).id, resumableRooms)
	if err != nil {
		s.Log.Warn("cannot list recent rooms", "error", err)
	}
	paths := map[string]string{}
	for _, visit := range slices.Backward(visits) {
		if visit.Kind == puzzleKind && visit.Plays {
			paths[visit.Title] = roomPath(visit.Kind, visit.Link)
		}
	}
	return paths
}
