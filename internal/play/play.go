// Package play is everything that a visitor can do, as plain Go calls. It locks rooms,
// commits moves, uses the pool and the store, and decides who may do what. It knows no HTTP and no HTML.
//
// A [Service] makes and opens rooms. An open [Room] offers what all rooms do, and [As] gives
// what its kind adds. Slow moves all go through slow.go, and background work through background.go.
package play

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"runtime"
	"sync"
	"time"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/class"
	"github.com/grilla/grilla/internal/game/puzzle"
	"github.com/grilla/grilla/internal/game/puzzleeditor"
	"github.com/grilla/grilla/internal/game/simulation"
	"github.com/grilla/grilla/internal/pool"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/internal/visitor"
)

const (
	forksAtOnce   = 4  // each holds a whole log in memory
	exportsAtOnce = 4  // one can be megabytes
	keptAnswers   = 64 // verdicts and reviews, for the rooms that a class goes on making of one puzzle
)

// Store is what a service needs of its database.
type Store interface {
	room.Store
	room.Journal
	room.Records
	room.Directory
	class.Store
	visitor.Store
	Ping(context.Context) error
}

// Config is all that a service is made from.
type Config struct {
	Store Store
	Log   *slog.Logger
	// InitFile reads the puzzle to start when none is asked for. It may be nil.
	InitFile func() (name string, data []byte, err error)
	// Retention is how long a room that nobody uses is kept. With 0, for ever.
	Retention time.Duration
}

// Service holds the rooms in use, and the workers that they share.
type Service struct {
	store    Store
	log      *slog.Logger
	initFile func() (name string, data []byte, err error)

	hub            *room.Hub
	pool           *pool.Pool
	forks, exports *pool.Queue
	images         *pool.Budget
	wholeClasses   *pool.Queue

	changed       changedRooms
	stopSummaries func() // returns once the last are stored

	verdicts pool.Memo[string, puzzle.Verdict]
	reviews  pool.Memo[nonogram.Grid, puzzleeditor.Review]
	plans    pool.Memo[planQuestion, simulation.Setup]
}

// New returns a running service, which the caller closes before the store.
func New(config Config) *Service {
	s := &Service{
		store: config.Store, log: config.Log, initFile: config.InitFile,
		hub:  room.NewHub(config.Store, openGame, config.Log),
		pool: pool.New(runtime.GOMAXPROCS(0)), forks: pool.NewQueue(forksAtOnce), images: newImageBudget(),
		exports: pool.NewQueue(exportsAtOnce),
	}
	s.wholeClasses = pool.NewQueue(1)
	s.verdicts.Keep, s.reviews.Keep = keptAnswers, keptAnswers
	if config.Retention > 0 {
		s.hub.Expire(config.Retention)
	}
	ctx, stop := context.WithCancel(context.Background())
	var summaries sync.WaitGroup
	summaries.Go(func() { s.keepSummaries(ctx) })
	s.stopSummaries = func() {
		stop()
		summaries.Wait()
	}
	return s
}

// Close stops the rooms' background work.
func (s *Service) Close() {
	s.stopSummaries()
	s.hub.Close()
}

// Health reports why moves cannot be stored, or nil if they can.
func (s *Service) Health(ctx context.Context) error { return s.store.Ping(ctx) }

// Lagging reports whether the moves of other replicas reach this one late.
func (s *Service) Lagging() bool { return s.hub.Deaf() }

// Now returns the time by the clock that times the rooms' events.
func (s *Service) Now() time.Time { return s.store.Now() }

// RoomsInMemory returns how many rooms the service holds.
func (s *Service) RoomsInMemory() int { return s.hub.Len() }

// WorkersBusy returns how many workers are solving or planning.
func (s *Service) WorkersBusy() int { return s.pool.Busy() }

// WorkWaiting returns about how many calls wait for a worker.
func (s *Service) WorkWaiting() int { return s.pool.Waiting() }

// Open returns the room that ref leads to, if the visitor may open it by that link. The caller closes it.
func (s *Service) Open(ctx context.Context, v Visitor, ref Ref) (*Room, error) {
	shared, err := s.hub.Open(ctx, ref.Link)
	if errors.Is(err, room.ErrNotFound) {
		err = s.whyGone(ctx, v, ref.Link, err)
	}
	if err != nil {
		return nil, err
	}
	r := s.newRoom(shared, v, ref.Link)
	if r.assignment, err = s.admit(ctx, v, shared.Header, ref); err != nil {
		r.Close()
		return nil, err
	}
	if a := r.assignment; a != nil && r.watching { // a fork of a classmate's board is a fork of the task too
		r.visitor.workingOn = a.OwnCopy
	} else if a != nil {
		r.visitor.workingOn = a.Copy
	}
	return r, nil
}

// find is Open for a room's header alone. It replays nothing.
func (s *Service) find(ctx context.Context, v Visitor, ref Ref) (room.Header, error) {
	header, err := s.hub.Find(ctx, ref.Link)
	if err == nil {
		_, err = s.admit(ctx, v, header, ref)
	}
	return header, err
}

// Delete removes a room for good, if the visitor created it. The room is not opened, so it goes even if it cannot be.
func (s *Service) Delete(ctx context.Context, v Visitor, ref Ref) error {
	header, err := s.find(ctx, v, ref)
	if err != nil {
		return err
	}
	switch made, err := s.made(ctx, v, header.Creator); {
	case err != nil:
		return err
	case header.Role == room.TaskCopy:
		return forbidden("class.teacher_deletes")
	case !made:
		return forbidden("error.not_creator")
	}
	return s.hub.Delete(ctx, header.ID)
}

// create stores a room with setup as its JSON, and returns its play link.
func (s *Service) create(ctx context.Context, v Visitor, kind string, setup any, log []room.Event) (ref Ref, err error) {
	return s.createThen(ctx, v, kind, setup, log, func(*Room) error { return nil })
}

// createThen is create, for a room that needs a first move before anybody sees it.
func (s *Service) createThen(ctx context.Context, v Visitor, kind string, setup any, log []room.Event, prepare func(*Room) error) (Ref, error) {
	text, err := json.Marshal(setup)
	if err != nil {
		return Ref{}, err
	}
	shared, fresh, err := s.hub.Create(ctx, room.Start{Kind: kind, Creator: v.ID, Setup: string(text), Log: log, ForkOf: v.workingOn, Request: nextCreation(ctx)})
	if err != nil {
		return Ref{}, err
	}
	r := s.newRoom(shared, v, shared.Play)
	defer r.Close()
	if !fresh { // the request that came first prepares it
		return r.Ref(), nil
	}
	if err := prepare(r); err != nil {
		return Ref{}, err
	}
	r.changed()
	return r.Ref(), nil
}
