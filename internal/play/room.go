package play

import (
	"context"
	"encoding/json"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/class"
	"github.com/grilla/grilla/internal/room"
)

// Room is a room as one visitor has it open, by one of its two links.
type Room struct {
	service    *Service
	shared     *room.Room
	kind       Kind
	visitor    Visitor
	watching   bool
	assignment *class.Assignment // as it stood when the room was opened; nil unless the room is a student's work

	sender  room.Sender // of the move being played
	touched []room.Part // by the moves so far
}

func (s *Service) newRoom(shared *room.Room, v Visitor, link string) *Room {
	r := &Room{service: s, shared: shared, visitor: v, watching: link != shared.Play}
	r.kind = kinds[shared.Kind].wrap(r)
	return r
}

// Close lets the service drop the room once it is idle.
func (r *Room) Close() { r.shared.Release() }

// KindName returns the stored name of the room's kind, such as [PuzzleKind].
func (r *Room) KindName() string { return r.shared.Kind }

// Section returns the game that the room belongs to.
func (r *Room) Section() string { return kinds[r.shared.Kind].section }

// Watching reports whether the visitor came by the watch link.
func (r *Room) Watching() bool { return r.watching }

// Ref returns the link by which the visitor came, so a watcher never learns the play link.
func (r *Room) Ref() Ref {
	if r.watching {
		return r.WatchRef()
	}
	return RefTo(r.shared.Kind, r.shared.Play)
}

// WatchRef returns the watch link.
func (r *Room) WatchRef() Ref { return RefTo(r.shared.Kind, r.shared.Watch) }

// Size returns about how many bytes a fork of the room would store.
func (r *Room) Size() int { return r.shared.Size() }

// View calls view, in its turn, while the game stands still. It must keep nothing of the game.
func (r *Room) View(ctx context.Context, view func(Game, room.Stamp) error) error {
	r.startBackground()
	end, err := r.shared.TakeReadingTurn(ctx)
	if err != nil {
		return err
	}
	defer end()
	r.shared.Read(func(stamp room.Stamp) { err = view(r.anyGame(), stamp) })
	return err
}

func (r *Room) anyGame() Game { return r.shared.Game().(Game) }

// read returns what get takes from the game while it stands still.
func read[T any](r *Room, get func() T) (value T) {
	r.shared.Read(func(room.Stamp) { value = get() })
	return value
}

// Title names the room.
func (r *Room) Title() domain.Message { return read(r, r.anyGame().Title) }

// Visit puts the room among the visitor's recent ones. A failure is only logged: the room is still worth showing.
func (r *Room) Visit(ctx context.Context) {
	if r.watching && r.assignment != nil { // a teacher's way there is the class
		return
	}
	title, err := json.Marshal(r.Title())
	if err == nil {
		err = r.service.store.Visit(ctx, r.visitor.ID, r.shared.ID, !r.watching, string(title))
	}
	if err != nil && ctx.Err() == nil {
		r.service.log.Warn("cannot record a visit", "room", r.shared.ID, "error", err)
	}
}

// StateHead is what every state.json holds.
type StateHead struct {
	Version  int64  `json:"version"`
	WatchURL string `json:"watch_url"`

	urlOf func(Ref) string // for the other rooms that a state names
}

// State returns the room's state as JSON, for scripts. urlOf writes the addresses in it, and "" for the zero Ref.
func (r *Room) State(ctx context.Context, urlOf func(Ref) string) (data []byte, err error) {
	head := StateHead{WatchURL: urlOf(r.WatchRef()), urlOf: urlOf}
	err = r.View(ctx, func(_ Game, stamp room.Stamp) error {
		head.Version = stamp.Version
		data, err = json.Marshal(r.kind.state(head))
		return err
	})
	return data, err
}

// Export returns one of the room's downloads.
func (r *Room) Export(ctx context.Context, format string) (File, error) {
	release, err := r.service.exports.Take(ctx)
	if err != nil {
		return File{}, err
	}
	defer release()
	return r.kind.export(ctx, format)
}

// MayMove refuses a visitor who can make no move here.
func (r *Room) MayMove() error {
	switch {
	case r.watching:
		return forbidden("error.watching")
	case r.inClosedClass():
		return domain.Refuse("class.closed")
	}
	return nil
}

// changed takes up what follows from a change. The room must not be locked.
func (r *Room) changed() {
	r.service.changed.add(r.shared.Play, true)
	r.startBackground()
}

// resolver works out what a move comes to, with the room locked and without changing the game.
type resolver = func(now time.Time) (room.Outcome, error)

// commit plays one of the visitor's moves.
func (r *Room) commit(ctx context.Context, resolve resolver) error {
	if err := r.MayMove(); err != nil {
		return err
	}
	defer r.changed()
	r.sender.Actor = r.visitor.actor()
	touched, err := r.shared.Commit(ctx, r.sender, resolve)
	r.touched = append(r.touched, touched...)
	if err == nil {
		r.sender = room.Sender{} // it names one event
	}
	return err
}

// Fork copies the room for the visitor, and returns the copy's play link.
func (r *Room) Fork(ctx context.Context) (ref Ref, err error) {
	if err := r.mayCopy(); err != nil {
		return Ref{}, err
	}
	return r.kind.fork(ctx)
}

// forked labels the copy as a fork of this room, unless making it failed.
func (r *Room) forked(ctx context.Context, ref Ref, err error) (Ref, error) {
	if err == nil {
		original, _ := r.service.entry(ctx, r.shared.ID) // without the store, the fork has no name
		r.service.label(ctx, ref, room.Label{Name: original.Name, Forked: true, FromFile: original.FromFile})
	}
	return ref, err
}

func (r *Room) fork(ctx context.Context) (Ref, error) {
	return r.forkThen(ctx, json.RawMessage(r.shared.Setup), func(*Room) error { return nil })
}

// forkThen copies the room's whole log onto that setup. prepare is as for [Service.createThen].
func (r *Room) forkThen(ctx context.Context, setup any, prepare func(*Room) error) (Ref, error) {
	ref, err := r.fromLog(ctx, func(log []room.Event) (Ref, error) {
		return r.service.createThen(ctx, r.visitor, r.shared.Kind, setup, log, prepare)
	})
	return r.forked(ctx, ref, err)
}

// fromLog makes a room from this one's log. Such calls take turns, as a log may be megabytes.
func (r *Room) fromLog(ctx context.Context, create func([]room.Event) (Ref, error)) (ref Ref, err error) {
	if err := r.mayCopy(); err != nil {
		return Ref{}, err
	}
	err = r.service.forks.Do(ctx, func() error {
		log, err := r.shared.Log(ctx)
		if err == nil {
			ref, err = create(log)
		}
		return err
	})
	return ref, err
}

// Viewer is a page that follows a room.
type Viewer struct {
	*room.Viewer
	room *Room
}

// Follow adds a viewer whose page stands at since, and who is in the head count if present. It holds the room
// until it is closed. Viewers of one audience must be able to share the same rendered frames.
func (r *Room) Follow(since room.Stamp, present bool, audience string) Viewer {
	var person string
	if present {
		person = r.visitor.ID
	}
	return Viewer{r.shared.Follow(since, person, audience), r}
}

// Frame returns, as render makes it, all that was touched since the viewer's last frame, or nil if nothing was.
func (v Viewer) Frame(render func(Game, room.Frame) ([]byte, error)) ([]byte, error) {
	v.room.startBackground() // the move that woke the viewer may be another replica's
	return v.Viewer.Frame(func(frame room.Frame) ([]byte, error) { return render(v.room.anyGame(), frame) })
}
