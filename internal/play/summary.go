package play

// Lists and classes know a room by its summary. Writing one with every move would double a move's cost, so
// changed rooms are summarized together a moment later. A reader sees by the version whether one is behind.

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/class"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/room"
)

const (
	summaryPeriod     = 5 * time.Second
	summariesPerWrite = 100 // a few milliseconds of SQLite's one writer
)

// changedRooms holds the links of the rooms whose summaries are due, and whether this process has them in memory.
type changedRooms struct {
	mu       sync.Mutex
	inMemory map[string]bool
}

func (c *changedRooms) add(link string, inMemory bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.inMemory == nil {
		c.inMemory = map[string]bool{}
	}
	c.inMemory[link] = c.inMemory[link] || inMemory
}

func (c *changedRooms) atHand(link string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.inMemory[link]
}

// take returns the links of those in memory, and with all the others too.
func (c *changedRooms) take(all bool) (links []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for link, inMemory := range c.inMemory {
		if all || inMemory {
			links = append(links, link)
			delete(c.inMemory, link)
		}
	}
	return links
}

// keepSummaries runs until ctx ends. What it misses, as in a kill, is noticed when the room is next listed.
func (s *Service) keepSummaries(ctx context.Context) {
	for ctx.Err() == nil {
		select {
		case <-time.After(summaryPeriod):
		case <-ctx.Done():
		}
		if err := s.saveSummaries(context.WithoutCancel(ctx), true); err != nil {
			s.log.Warn("cannot keep the rooms' summaries", "error", err)
		}
	}
}

func (s *Service) saveSummaries(ctx context.Context, all bool) error {
	for links := range slices.Chunk(s.changed.take(all), summariesPerWrite) {
		var summaries []room.StoredSummary
		for _, link := range links {
			if summary, err := s.summarize(ctx, link); err == nil { // else it is gone, or the store is
				summaries = append(summaries, summary)
			}
		}
		if err := s.store.SetSummaries(ctx, summaries); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) summarize(ctx context.Context, link string) (room.StoredSummary, error) {
	shared, err := s.hub.Peek(ctx, link)
	if err != nil {
		return room.StoredSummary{}, err
	}
	defer shared.Release()
	var title domain.Message
	var summary game.Summary
	var version int64
	shared.Read(func(stamp room.Stamp) {
		g := shared.Game().(Game)
		title, summary, version = g.Title(), g.Summary(), stamp.Version
	})
	titleJSON, titleErr := json.Marshal(title)
	picture, pictureErr := json.Marshal(summary.Picture)
	summary.Picture = game.Summary{}.Picture
	data, err := json.Marshal(summary)
	return room.StoredSummary{Room: shared.ID, Version: version, Title: string(titleJSON), Data: string(data), Picture: string(picture)}, errors.Join(titleErr, pictureErr, err)
}

// refresh brings an entry's summary up to date, unless its room is gone.
func (s *Service) refresh(ctx context.Context, entry *room.Entry) error {
	fresh, err := s.summarize(ctx, entry.Play)
	if err == nil {
		entry.Summary = fresh
	} else if errors.Is(err, room.ErrNotFound) {
		return nil
	}
	return err
}

// refreshSoon is for a list, which opens only a room that is in memory. Any other stays as it was last seen until the next round.
func (s *Service) refreshSoon(ctx context.Context, entry *room.Entry) error {
	switch {
	case !entry.Stale():
	case s.changed.atHand(entry.Play):
		return s.refresh(ctx, entry)
	default:
		s.changed.add(entry.Play, false)
	}
	return nil
}

// refreshCopies is for a class, whose figures are exact on any replica. It stores
// the summaries that are overdue, as after a kill, so that the next reader need not open those rooms again.
func (s *Service) refreshCopies(ctx context.Context, copies []class.Copy) error {
	for some := range slices.Chunk(copies, summariesPerWrite) {
		var overdue []room.StoredSummary
		for i, copied := range some {
			if !copied.Started() || !copied.Stale() {
				continue
			}
			if err := s.refresh(ctx, &some[i].Entry); err != nil {
				return err
			}
			if s.Now().Sub(copied.Moved) > 2*summaryPeriod {
				overdue = append(overdue, some[i].Summary)
			}
		}
		if len(overdue) > 0 {
			_ = s.store.SetSummaries(ctx, overdue) // on a full disk the results are only slower
		}
	}
	return nil
}

// summaryOf decodes what an entry has, which may be nothing yet.
func summaryOf(entry room.Entry) (summary game.Summary) {
	_ = json.Unmarshal([]byte(entry.Summary.Data), &summary)
	if entry.Summary.Picture != "" {
		_ = json.Unmarshal([]byte(entry.Summary.Picture), &summary.Picture)
	}
	return summary
}

// titleOf decodes a stored title.
func titleOf(text string) (title domain.Message) {
	if json.Unmarshal([]byte(text), &title) != nil {
		return domain.Say("rooms.untitled")
	}
	return title
}
