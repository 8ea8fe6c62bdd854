package handlers

import (
	"log/slog"
	"net/http"
	"strings"
	"testing"

	"github.com/grilla/grilla/internal/play"
)

// boardState is enough of a nonogram's state.json to test what all rooms share.
type boardState struct {
	stateHead
	Grid []string
}

// sectionMoves holds a move that a new room of each section accepts.
var sectionMoves = map[string]string{"nonogram": "paint 0 0", "robots": "step", "retroscreen": "new x 0 0 1 1"}

func TestEverySectionHasTheSameRoutes(t *testing.T) {
	for section, move := range sectionMoves {
		t.Run(section, func(t *testing.T) {
			c := startApp(t).curl()
			c.get("/" + section).want(http.StatusOK)
			room := c.create("/" + section)
			before := stateOf[stateHead](c, room)

			if back := c.post(room+"/moves", "move", move).location(); !strings.HasPrefix(back, room) {
				t.Errorf("a plain move leads to %s", back)
			}
			c.post(room+"/moves", "move", "juggle").want(http.StatusUnprocessableEntity, "juggle")
			c.post(before.WatchURL+"/moves", "move", move).want(http.StatusForbidden)
			c.get(room + "/export/nothing").want(http.StatusNotFound)
			c.restart()
			if after := stateOf[stateHead](c, room); after.Version != before.Version+1 {
				t.Errorf("version %d after one move at %d", after.Version, before.Version)
			}

			fork := c.create(before.WatchURL + "/fork")
			if !strings.HasPrefix(fork, "/"+section+"/") || fork == room {
				t.Errorf("the fork of %s is %s", room, fork)
			}
			c.get(fork).want(http.StatusOK)
		})
	}
}

func TestAWatcherNeverGetsThePlayLink(t *testing.T) {
	for section, move := range sectionMoves {
		t.Run(section, func(t *testing.T) {
			a := startApp(t)
			room := a.curl().create("/" + section)
			a.curl().play(room, move)
			watcher, watch := a.browser(), stateOf[stateHead](a.curl(), room).WatchURL
			for _, got := range []answer{
				watcher.get(watch),
				watcher.get(watch + "/state.json"),
				watcher.with("Grilla-Stream", "once").get(watch + "/events"),
				watcher.get("/"),
			} {
				if strings.Contains(got.want(http.StatusOK).body, strings.TrimPrefix(room, "/"+section+"/")) {
					t.Errorf("the play link is in: %.300s", got.body)
				}
			}
		})
	}
}

func TestAForkGoesItsOwnWay(t *testing.T) {
	c := startApp(t).curl()
	room := c.create("/nonogram")
	c.play(room, "paint 0 0")
	fork := c.create(room + "/fork")
	c.play(fork, "cross 0 1")
	c.play(room, "paint 0 1")
	if original, copied := stateOf[boardState](c, room).Grid[0][:2], stateOf[boardState](c, fork).Grid[0][:2]; original != "##" || copied != "#X" {
		t.Errorf("the room starts %q and its fork %q", original, copied)
	}
}

func TestARoomIsFoundOnlyAtItsOwnAddress(t *testing.T) {
	c := startApp(t).curl()
	room := c.create("/nonogram")
	for _, path := range []string{
		strings.Replace(room, "nonogram", "robots", 1),
		room[:len(room)-1],
		"/nonogram/" + strings.Repeat("a", 22),
		"/nonogram/" + strings.Repeat("%00", 22),
	} {
		c.get(path).want(http.StatusNotFound)
		c.post(path+"/moves", "move", "undo").want(http.StatusNotFound)
	}
}

func TestOnlyTheCreatorDeletesARoom(t *testing.T) {
	a := startApp(t)
	creator, guest := a.browser(), a.browser()
	room := creator.create("/nonogram")
	if guest.get(room).find("#delete").Length() != 0 || creator.get(room).find("#delete").Length() != 1 {
		t.Error("deleting should be offered to the creator alone")
	}
	guest.post(room + "/delete").want(http.StatusForbidden)
	a.curl().post(room + "/delete").want(http.StatusForbidden)
	creator.post(room + "/delete").want(http.StatusSeeOther)
	guest.get(room).want(http.StatusNotFound, "deleted")
	if n := guest.get("/").find(".recent a").Length(); n != 0 {
		t.Errorf("%d recent rooms are left", n)
	}
}

func TestRecentRoomsAreEachVisitorsOwn(t *testing.T) {
	a := startApp(t)
	visitor := a.browser()
	room := visitor.create("/nonogram")
	visitor.get(room)
	visitor.get(stateOf[stateHead](visitor, room).WatchURL)
	a.restart()
	if links := visitor.get("/").find(".recent a"); links.Length() != 1 || links.AttrOr("href", "") != room {
		t.Errorf("want the play link alone, got %d links", links.Length())
	}
	if n := a.browser().get("/").find(".recent a").Length(); n != 0 {
		t.Errorf("a stranger has %d recent rooms", n)
	}
}

func TestARefusalTakesTheShapeThatItsSenderReads(t *testing.T) {
	a := startApp(t)
	moves, move := a.curl().create("/nonogram")+"/moves", "<script>"
	plain := a.curl().with("Accept-Language", "es").post(moves, "move", move).want(http.StatusUnprocessableEntity, "«<script>»")
	if got := plain.header.Get("Content-Type"); !strings.HasPrefix(got, "text/plain") {
		t.Errorf("curl got %s", got)
	}
	for name, got := range map[string]answer{
		"hx-partial #notice": a.browser().htmx().post(moves, "move", move),
		"#room #notice":      a.browser().post(moves, "move", move),
	} {
		if text := got.want(http.StatusUnprocessableEntity).find(name).Text(); !strings.Contains(text, move) {
			t.Errorf("%s says %q", name, text)
		}
	}
}

func TestARefusalQuotesLittleOfALongInput(t *testing.T) {
	c := startApp(t).browser().with("Accept", "text/plain")
	long := strings.Repeat("é", 5000)
	refusals := map[string]answer{}
	for _, start := range []string{"/nonogram", "/nonogram/drafts", "/robots", "/robots/boards", "/robots/experiments", "/retroscreen"} {
		refusals[start] = c.post(start, "width", long)
		refusals[start+", a move"] = c.post(pathOf(c.create(start))+"/moves", "move", long)
	}
	for name, refusal := range refusals {
		if text := refusal.want(http.StatusUnprocessableEntity).body; len(text) > 1000 || !strings.Contains(text, "éé…") {
			t.Errorf("%s: %d bytes: %.200s", name, len(text), text)
		}
	}
}

// FuzzMove holds every kind of room to playing a move or refusing it with a reason.
func FuzzMove(f *testing.F) {
	for _, move := range []string{"paint 0 0 1 1", "resize 3 2", "shift up", "seek 2", "speed 150", "new 7", "wall 1 1", "scatter 2 1", "stop", "new x 0 0 2 2", "undo"} {
		f.Add(move)
	}
	c := startApp(f, func(config *Config, _ *play.Config) { config.Log = slog.New(slog.DiscardHandler) }).curl().htmx()
	var rooms []string
	for _, start := range []string{"/nonogram", "/nonogram/drafts", "/robots", "/robots/boards", "/robots/experiments", "/retroscreen"} {
		rooms = append(rooms, pathOf(c.create(start)))
	}
	f.Fuzz(func(t *testing.T, move string) {
		player := *c
		player.app = &app{t: t, server: c.server, url: c.url}
		for _, room := range rooms {
			if got := player.post(room+"/moves", "move", move); got.status != http.StatusOK {
				got.want(http.StatusUnprocessableEntity)
			}
		}
	})
}
