package play

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/class"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/plaintext"
	"github.com/grilla/grilla/internal/room"
)

const (
	roomsPerPage = 24
	// searchedRooms is how far back a visitor's rooms are searched for the latest few of some kind.
	searchedRooms = 1000
	// MaxName is the most characters in the name of a room.
	MaxName = 100
)

// ListedRoom is a room or a class that a visitor has made or opened.
type ListedRoom struct {
	game.Summary
	room.Label
	Ref       Ref // for a class, its [Class.Shown]
	Portable  Ref // for a class that the visitor teaches, its secret link
	Title     domain.Message
	Class     string // the name of the class in which it is a student's task
	Age       time.Duration
	Watching  bool
	Renamable bool
	Deletable bool
}

// RoomQuery selects among a visitor's rooms. Its zero value is the first page of all.
type RoomQuery struct {
	Words   string // that a name or title must hold, in any case and with or without accents
	Section string
	Page    int // from 1
}

// RoomPage is one page of a visitor's rooms.
type RoomPage struct {
	Rooms              []ListedRoom
	Total, Page, Pages int
}

// Rooms returns the visitor's rooms, latest first. It replays none.
func (s *Service) Rooms(ctx context.Context, v Visitor, query RoomQuery) (page RoomPage, err error) {
	if query.Section != "" && !slices.Contains(Sections, query.Section) {
		return page, domain.Refuse("error.bad_choice", "Name", "game", "Choices", strings.Join(Sections, ", "))
	}
	words := strings.Fields(fold(query.Words))
	if len(words) > 0 {
		_ = s.saveSummaries(context.WithoutCancel(ctx), false) // for the titles of a moment ago; on a full disk the older ones do
	}
	listings, err := s.listings(ctx, v, 0)
	if err != nil {
		return page, err
	}
	listings = slices.DeleteFunc(listings, func(l listing) bool { return query.Section != "" && l.section() != query.Section })
	if len(words) > 0 {
		listings = slices.DeleteFunc(listings, func(l listing) bool {
			text := fold(l.Name + " " + v.Lang.Tell(l.title()))
			return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
		})
	}
	page = RoomPage{Total: len(listings), Pages: max(1, (len(listings)+roomsPerPage-1)/roomsPerPage)}
	page.Page = min(max(query.Page, 1), page.Pages)
	page.Rooms, err = s.describe(ctx, listings[(page.Page-1)*roomsPerPage:min(page.Page*roomsPerPage, len(listings))])
	return page, err
}

// Recent returns the visitor's latest few rooms.
func (s *Service) Recent(ctx context.Context, v Visitor, limit int) []ListedRoom {
	return s.latest(ctx, v, limit, limit, func(listing) bool { return true })
}

// Classes returns the visitor's latest classes, as their teacher.
func (s *Service) Classes(ctx context.Context, v Visitor) []ListedRoom {
	return s.latest(ctx, v, 1, roomsPerPage, func(l listing) bool { return l.class != nil && l.class.StudentLink == "" })
}

// listing is a room in a visitor's list, or a class with as much of that as it has.
type listing struct {
	room.Listing
	class *class.Listing
}

func (l listing) section() string {
	if l.class != nil {
		return ClassSection
	}
	return kinds[l.Kind].section
}

func (l listing) title() domain.Message {
	if l.class != nil {
		return l.class.Class.Title()
	}
	return titleOf(l.Title)
}

// listings returns the visitor's classes and their last few rooms, or with 0 all, latest first.
func (s *Service) listings(ctx context.Context, v Visitor, rooms int) (all []listing, err error) {
	listed, roomsErr := s.store.Listings(ctx, v.ID, rooms)
	for _, l := range listed {
		all = append(all, listing{Listing: l})
	}
	classes, err := s.store.ClassListings(ctx, v.ID)
	for _, l := range classes {
		all = append(all, listing{room.Listing{At: l.At}, &l})
	}
	slices.SortStableFunc(all, func(a, b listing) int { return b.At.Compare(a.At) })
	return stored(all, errors.Join(roomsErr, err))
}

// latest returns at most limit wanted ones, from the visitor's classes and last searched rooms.
// Without the store there are none, and the page can still be shown.
func (s *Service) latest(ctx context.Context, v Visitor, searched, limit int, wanted func(listing) bool) (rooms []ListedRoom) {
	listings, err := s.listings(ctx, v, searched)
	if listings = slices.DeleteFunc(listings, func(l listing) bool { return !wanted(l) }); err == nil {
		rooms, err = s.describe(ctx, listings[:min(len(listings), limit)])
	}
	if err != nil {
		s.log.Warn("cannot list recent rooms", "error", err)
	}
	return rooms
}

func (s *Service) describe(ctx context.Context, listings []listing) (rooms []ListedRoom, err error) {
	ids := make([]int64, len(listings))
	for i, l := range listings {
		ids[i] = l.ID
	}
	entries, err := s.store.Entries(ctx, ids...)
	for _, l := range listings {
		var r ListedRoom
		if l.class != nil {
			r = listedClass(*l.class)
		} else if i := slices.IndexFunc(entries, func(e room.Entry) bool { return e.ID == l.ID }); i >= 0 && err == nil {
			r, err = s.listedRoom(ctx, l.Listing, entries[i])
		} else {
			continue
		}
		r.Age = s.Now().Sub(l.At)
		rooms = append(rooms, r)
	}
	return stored(rooms, err)
}

func listedClass(l class.Listing) ListedRoom {
	r := ListedRoom{Title: l.Class.Title()}
	if l.StudentLink != "" {
		r.Ref, r.State = classRef(l.StudentLink), domain.Say("class.your_tasks")
		return r
	}
	r.Name, r.Title, r.Renamable, r.Deletable = l.Class.Name, domain.Say("class.untitled"), true, l.Own
	if r.Ref, r.Portable = classRef(l.Class.SecretLink), classRef(l.Class.SecretLink); l.Own {
		r.Ref = classRef(l.Class.CookieLink)
	}
	if r.State = domain.Say("class.state_open", "Count", l.Tasks); l.Class.Closed {
		r.State = domain.Say("class.state_closed", "Count", l.Tasks)
	}
	return r
}

func (s *Service) listedRoom(ctx context.Context, listing room.Listing, entry room.Entry) (ListedRoom, error) {
	err := s.refreshSoon(ctx, &entry)
	r := ListedRoom{
		Summary: summaryOf(entry), Label: entry.Label, Ref: RefTo(entry.Kind, entry.Watch), Title: titleOf(listing.Title), Class: listing.Class,
		Watching: !listing.Plays, Renamable: listing.Plays && !listing.Task, Deletable: listing.Own,
	}
	if listing.Plays {
		r.Ref = RefTo(entry.Kind, entry.Play)
	}
	if entry.Summary.Title != "" {
		r.Title = titleOf(entry.Summary.Title)
	}
	if r.Secret != nil && listing.Own {
		r.Title = *r.Secret
	}
	r.Secret = nil
	return r, err
}

// Forget takes a room off the visitor's list, until they open it again.
func (s *Service) Forget(ctx context.Context, v Visitor, ref Ref) error {
	header, err := s.find(ctx, v, ref)
	if err != nil {
		return err
	}
	return s.store.Forget(ctx, v.ID, header.ID)
}

// Rename names the room for everybody. A blank name leaves it its title.
func (r *Room) Rename(ctx context.Context, typed string) error {
	name, err := roomName(typed)
	switch {
	case r.watching:
		return forbidden("error.watching")
	case r.shared.Role == room.TaskCopy:
		return forbidden("class.teacher_names")
	case err != nil:
		return err
	}
	entry, err := r.service.entry(ctx, r.shared.ID)
	if err != nil || name == entry.Name {
		return err
	}
	return r.service.store.SetLabel(ctx, r.shared.ID, room.Label{Name: name, Forked: entry.Forked})
}

// NameAfter names a room that was just made from a file. A failure is only logged: the room is there.
func (s *Service) NameAfter(ctx context.Context, ref Ref, file string) {
	s.label(ctx, ref, room.Label{Name: plaintext.Shorten(plaintext.OneLine(file), MaxName-1), FromFile: true})
}

func (s *Service) label(ctx context.Context, ref Ref, label room.Label) {
	ctx = context.WithoutCancel(ctx)
	header, err := s.hub.Find(ctx, ref.Link)
	if err == nil {
		err = s.store.SetLabel(ctx, header.ID, label)
	}
	if err != nil {
		s.log.Warn("cannot name a new room", "error", err)
	}
}

func (s *Service) entry(ctx context.Context, id int64) (room.Entry, error) {
	entries, err := stored(s.store.Entries(ctx, id))
	if len(entries) == 0 {
		return room.Entry{}, cmp.Or(err, room.ErrNotFound)
	}
	return entries[0], err
}

// fold returns a text in lower case and without its accents.
func fold(text string) string {
	folded, _, _ := transform.String(runes.Remove(runes.In(unicode.Mn)), norm.NFD.String(strings.ToLower(text))) // removing never fails
	return folded
}
