package play

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/game/puzzleeditor"
	"github.com/grilla/grilla/internal/locale"
	"github.com/grilla/grilla/internal/room"
)

func listOf(t testing.TB, s *Service, v Visitor, query RoomQuery) (lines []string) {
	t.Helper()
	v.Lang = locale.English
	page, err := s.Rooms(t.Context(), v, query)
	must(t, err)
	for _, r := range page.Rooms {
		lines = append(lines, fmt.Sprint(r.Name, "|", v.Lang.Tell(r.Title), "|", v.Lang.Tell(r.State), "|", r.Forked, "|", strings.Join(r.Picture.Rows, "/")))
	}
	slices.Sort(lines)
	return lines
}

func wantList(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestMyRoomsShowsHowEachStandsAndFindsItByName(t *testing.T) {
	s := newService(t)
	p := open[Puzzle](t, s, teacher, startRow(t, s))
	must(t, p.Rename(t.Context(), "  Canción\n1 "))
	_, err := p.Fork(t.Context())
	must(t, err)
	moves(t, p, "cross 0 2", "solution")
	startCorridor(t, s)
	own, fork := "Canción 1|Nonogram 3×1|25% of the lines|false|301", "Canción 1|Nonogram 3×1|25% of the lines|true|300"
	wantList(t, listOf(t, s, teacher, RoomQuery{Words: "1 CANCION"}), own, fork)
	wantList(t, listOf(t, s, teacher, RoomQuery{Section: "robots"}), "|Greedy · 5×1, 1 robot|6 ticks|false|30202")
	wantList(t, listOf(t, s, teacher, RoomQuery{Words: "greedy"}), "|Greedy · 5×1, 1 robot|6 ticks|false|30202")
	wantList(t, listOf(t, s, ana, RoomQuery{}))
	wantForbidden(t, open[Puzzle](t, s, ana, p.WatchRef()).Rename(t.Context(), "mine"), "error.watching")
}

func TestOnlyItsAuthorSeesAHiddenTitle(t *testing.T) {
	s := newService(t)
	draft, err := s.StartPuzzleEditor(t.Context(), ana, 2, 1)
	must(t, err)
	e := open[PuzzleEditor](t, s, ana, draft)
	must(t, e.Move(t.Context(), "paint 0 0"))
	must(t, e.Publish(t.Context(), &puzzleeditor.Edit{To: puzzleeditor.Credits{Title: "A dot", Secret: true}}))
	published := open[Puzzle](t, s, ben, refAt(stateOf[DraftState](t, e.Room).PublishedURL))
	published.Visit(t.Context())
	wantList(t, listOf(t, s, ben, RoomQuery{}), "|Nonogram 2×1|Published|false|00")
	if got := listOf(t, s, ana, RoomQuery{}); !slices.Contains(got, "|A dot|Published|false|00") {
		t.Errorf("the author sees %q", got)
	}
	must(t, s.Forget(t.Context(), ben, published.Ref()))
	wantList(t, listOf(t, s, ben, RoomQuery{}))
}

func TestPublishingAPuzzleKeepsItsStartingCellsAndNoMove(t *testing.T) {
	s := newService(t)
	p := open[Puzzle](t, s, teacher, startRow(t, s))
	moves(t, p, "paint 0 1")
	link, err := p.Publish(t.Context())
	must(t, err)
	own, err := open[Puzzle](t, s, ana, link).Fork(t.Context())
	must(t, err)
	if got := stateOf[PuzzleState](t, open[Puzzle](t, s, ana, own).Room).Grid.Strings(); got[0] != "#.." {
		t.Errorf("a visitor starts from %v", got)
	}
}

// replayCounter counts the replays of a store.
type replayCounter struct {
	Store
	replays atomic.Int32
}

func (c *replayCounter) Replay(ctx context.Context, id, after int64, apply func(room.Event) error) error {
	c.replays.Add(1)
	return c.Store.Replay(ctx, id, after, apply)
}

func TestAListReplaysNothingAndMendsWhatAKillLeftBehind(t *testing.T) {
	first := newService(t)
	p := open[Puzzle](t, first, teacher, startRow(t, first))
	first.stopSummaries()
	moves(t, p, "paint 0 1 0 2")

	counter := &replayCounter{Store: first.store}
	s := New(Config{Store: counter, Log: first.log})
	defer s.Close()
	s.stopSummaries()
	wantList(t, listOf(t, s, teacher, RoomQuery{}), "|Nonogram 3×1|25% of the lines|false|300")
	if counter.replays.Load() > 0 {
		t.Error("listing replayed a room")
	}
	must(t, s.saveSummaries(t.Context(), true))
	wantList(t, listOf(t, s, teacher, RoomQuery{}), "|Nonogram 3×1|Solved|false|333")
}

func TestAnInvitationJoinsTwoVisitorsUntilItIsReplaced(t *testing.T) {
	s := newService(t)
	own := startRow(t, s)
	_, err := s.StartConsole(t.Context(), ana, 1, 1, "")
	must(t, err)
	former, err := s.Me(t.Context(), ana)
	must(t, err)
	must(t, s.EndInvitations(t.Context(), ana, false))
	me, err := s.Me(t.Context(), ana)
	must(t, err)
	if s.Accept(t.Context(), teacher, former.Invitation) == nil {
		t.Error("a replaced link still works")
	}
	if must(t, s.Accept(t.Context(), teacher, me.Invitation)); len(listOf(t, s, ana, RoomQuery{})) != 2 {
		t.Errorf("the visitor has %v", listOf(t, s, ana, RoomQuery{}))
	}
	must(t, s.Delete(t.Context(), ana, own))
}

func BenchmarkMyRooms(b *testing.B) {
	s := newService(b)
	for i := range 5000 {
		pic := pictures()[i%len(pictures())]
		ref, err := s.create(b.Context(), teacher, PuzzleKind, pic.setup(pic.name()), nil)
		must(b, err)
		s.NameAfter(b.Context(), ref, fmt.Sprint("Lección ", i))
	}
	s.stopSummaries()
	for name, query := range map[string]RoomQuery{"page": {Page: 100}, "search": {Words: "leccion 4"}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if page, err := s.Rooms(b.Context(), teacher, query); err != nil || len(page.Rooms) != roomsPerPage || page.Rooms[0].Picture.Rows[0][0] != byte(game.Ground) {
					b.Fatal(page, err)
				}
			}
		})
	}
}
