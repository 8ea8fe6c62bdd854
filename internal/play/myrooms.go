package play

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/grilla/grilla/domain"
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

// ListedRoom is a room that a visitor has made or opened.
type ListedRoom struct {
	game.Summary
	room.Label
	Ref       Ref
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
	listings, err := s.store.Listings(ctx, v.ID, 0)
	if err != nil {
		return page, err
	}
	listings = slices.DeleteFunc(listings, func(l room.Listing) bool { return query.Section != "" && kinds[l.Kind].section != query.Section })
	if len(words) > 0 {
		listings = slices.DeleteFunc(listings, func(l room.Listing) bool {
			text := fold(l.Name + " " + v.Lang.Tell(titleOf(l.Title)))
			return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
		})
	}
	page = RoomPage{Total: len(listings), Pages: max(1, (len(listings)+roomsPerPage-1)/roomsPerPage)}
	page.Page = min(max(query.Page, 1), page.Pages)
	page.Rooms, err = s.describe(ctx, v, listings[(page.Page-1)*roomsPerPage:min(page.Page*roomsPerPage, len(listings))])
	return page, err
}

// Recent returns the visitor's latest few rooms.
func (s *Service) Recent(ctx context.Context, v Visitor, limit int) []ListedRoom {
	return s.latest(ctx, v, limit, limit, func(room.Listing) bool { return true })
}

// latest returns at most limit wanted rooms, from the visitor's last searched ones.
// Without the store there are none, and the page can still be shown.
func (s *Service) latest(ctx context.Context, v Visitor, searched, limit int, wanted func(room.Listing) bool) (rooms []ListedRoom) {
	listings, err := s.store.Listings(ctx, v.ID, searched)
	if listings = slices.DeleteFunc(listings, func(l room.Listing) bool { return !wanted(l) }); err == nil {
		rooms, err = s.describe(ctx, v, listings[:min(len(listings), limit)])
	}
	if err != nil {
		s.log.Warn("cannot list recent rooms", "error", err)
	}
	return rooms
}

func (s *Service) describe(ctx context.Context, v Visitor, listings []room.Listing) (rooms []ListedRoom, err error) {
	ids := make([]int64, len(listings))
	for i, listing := range listings {
		ids[i] = listing.ID
	}
	entries, err := s.store.Entries(ctx, ids...)
	if err == nil {
		err = s.catchUp(ctx, entries, false)
	}
	classes := s.classNames(ctx, entries)
	for _, listing := range listings {
		if i := slices.IndexFunc(entries, func(e room.Entry) bool { return e.ID == listing.ID }); i >= 0 {
			r := s.listed(v, listing, entries[i])
			r.Class = classes[listing.ID]
			rooms = append(rooms, r)
		}
	}
	return rooms, err
}

// classNames returns the name of the class of each entry that is a student's task. Without the store there are none.
func (s *Service) classNames(ctx context.Context, entries []room.Entry) map[int64]string {
	tasks := map[int64][]int64{}
	for _, entry := range entries {
		if entry.Root != entry.Parent {
			tasks[entry.Root] = append(tasks[entry.Root], entry.ID)
		}
	}
	if len(tasks) == 0 {
		return nil
	}
	names := map[int64]string{}
	classes, _ := s.store.Entries(ctx, slices.Collect(maps.Keys(tasks))...)
	for _, class := range classes {
		for _, id := range tasks[class.ID] {
			names[id] = class.Name
		}
	}
	return names
}

func (s *Service) listed(v Visitor, listing room.Listing, entry room.Entry) ListedRoom {
	r := ListedRoom{
		Summary: summaryOf(entry), Label: entry.Label, Ref: RefTo(entry.Kind, entry.Watch),
		Title: titleOf(listing.Title), Age: s.Now().Sub(listing.At), Watching: !listing.Plays,
		Renamable: listing.Plays && entry.Parent == 0, Deletable: v.mayDelete(entry.Record),
	}
	if listing.Plays {
		r.Ref = RefTo(entry.Kind, entry.Play)
	}
	if entry.Summary.Title != "" {
		r.Title = titleOf(entry.Summary.Title)
	}
	if r.Secret != nil && entry.Creator == v.ID {
		r.Title = *r.Secret
	}
	r.Secret = nil
	return r
}

// Forget takes a room off the visitor's list, until they open it again.
func (s *Service) Forget(ctx context.Context, v Visitor, ref Ref) error {
	record, err := s.find(ctx, ref)
	if err != nil {
		return err
	}
	return s.store.Forget(ctx, v.ID, record.ID)
}

// Rename names the room for everybody. A blank name leaves it its title.
func (r *Room) Rename(ctx context.Context, name string) error {
	switch name = oneLine(name); {
	case r.watching:
		return forbidden("error.watching")
	case r.shared.Parent != 0:
		return forbidden("class.teacher_names")
	case utf8.RuneCountInString(name) > MaxName:
		return domain.Refuse("rooms.long_name", "Max", MaxName)
	}
	entry, err := r.service.entry(ctx, r.shared.ID)
	if err != nil {
		return err
	}
	return r.service.store.SetLabel(ctx, r.shared.ID, room.Label{Name: name, Forked: entry.Forked}, "")
}

// NameAfter names a room that was just made from a file. A failure is only logged: the room is there.
func (s *Service) NameAfter(ctx context.Context, ref Ref, file string) {
	s.label(ctx, ref, room.Label{Name: plaintext.Shorten(oneLine(file), MaxName-1)})
}

func (s *Service) label(ctx context.Context, ref Ref, label room.Label) {
	ctx = context.WithoutCancel(ctx)
	record, err := s.hub.Find(ctx, ref.Link)
	if err == nil {
		err = s.store.SetLabel(ctx, record.ID, label, "")
	}
	if err != nil {
		s.log.Warn("cannot name a new room", "error", err)
	}
}

func (s *Service) entry(ctx context.Context, id int64) (room.Entry, error) {
	return first(s.store.Entries(ctx, id))
}

func first(entries []room.Entry, err error) (room.Entry, error) {
	switch {
	case err != nil:
		return room.Entry{}, err
	case len(entries) == 0:
		return room.Entry{}, room.ErrNotFound
	}
	return entries[0], nil
}

// oneLine returns what a person typed with single spaces, and without what cannot be seen or reorders the text around it.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(norm.NFC.String(strings.ToValidUTF8(text, " ")), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Bidi_Control) || r == '\u200b' || r == '\ufeff'
	}), " ")
}

// fold returns a text in lower case and without its accents.
func fold(text string) string {
	folded, _, _ := transform.String(runes.Remove(runes.In(unicode.Mn)), norm.NFD.String(strings.ToLower(text))) // removing never fails
	return folded
}
