package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/grilla/grilla/internal/room"
)

const (
	channel       = "grilla"
	signalFormat  = "%s %d %d %d" // process, type, room, viewers
	retryInterval = 250 * time.Millisecond
	// recheckInterval bounds how long a signal stays lost, and a dead connection unnoticed.
	recheckInterval = 30 * time.Second
	// lookInterval is how far behind a replica falls while it cannot listen.
	lookInterval = 2 * time.Second
)

// signals carries word between replicas by LISTEN and NOTIFY.
//
// A transaction that notifies holds a lock on the whole server until it is on
// disk, which would put every replica's moves in single file. So signals are
// sent after their commit, many at once. A replica killed in between loses its
// last ones, which is why listeners are told now and then to check every room.
type signals struct {
	pool          *sql.DB
	config        *pgx.ConnConfig
	process       string
	recheck, look time.Duration
	// lastFailure, in Unix nanoseconds, is when sending or listening last found the database gone.
	lastFailure atomic.Int64

	mu      sync.Mutex
	pending map[subject]int // the viewers to announce, or 0
	wake    chan struct{}
}

// subject is what a signal is about. Only the latest signal on a subject is worth sending.
type subject struct {
	kind room.SignalType
	room int64
}

func newSignals(pool *sql.DB, config *pgx.ConnConfig) *signals {
	return &signals{
		pool: pool, config: config, process: rand.Text(), recheck: recheckInterval, look: lookInterval,
		pending: map[subject]int{}, wake: make(chan struct{}, 1),
	}
}

func (s *signals) changed(id int64) { s.post(subject{room.LogChanged, id}, 0) }

func (s *signals) Announce(id int64, viewers int) { s.post(subject{room.ViewersChanged, id}, viewers) }

func (s *signals) post(about subject, viewers int) {
	s.mu.Lock()
	s.pending[about] = viewers
	s.mu.Unlock()
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// send delivers what is posted until ctx ends, and then what is left.
func (s *signals) send(ctx context.Context) {
	for {
		select {
		case <-s.wake:
			for s.flush() != nil && sleep(ctx, retryInterval) {
				continue
			}
		case <-ctx.Done():
			_ = s.flush() // listeners recheck what they miss
			return
		}
	}
}

// flush sends the pending signals in one statement. They stay pending if it fails.
func (s *signals) flush() error {
	s.mu.Lock()
	batch := s.pending
	s.pending = map[subject]int{}
	s.mu.Unlock()
	if len(batch) == 0 {
		return nil
	}
	payloads := make([]string, 0, len(batch))
	for about, viewers := range batch {
		payloads = append(payloads, fmt.Sprintf(signalFormat, s.process, about.kind, about.room, viewers))
	}
	ctx, cancel := context.WithTimeout(context.Background(), connectTimeout)
	defer cancel()
	_, err := s.pool.ExecContext(ctx, `SELECT pg_notify($1, payload) FROM unnest($2::text[]) payload`, channel, payloads)
	if err != nil {
		s.lastFailure.Store(time.Now().UnixNano())
		s.mu.Lock()
		maps.Copy(batch, s.pending)
		s.pending = batch
		s.mu.Unlock()
	}
	return err
}

// Listen also reports [room.Reconnected] when it first connects. For as long as it cannot,
// it reports that every few seconds, so that the replica keeps up by looking.
func (s *signals) Listen(ctx context.Context, receive func(room.Signal)) {
	var deaf atomic.Bool
	var looking sync.WaitGroup
	defer looking.Wait()
	looking.Go(func() {
		for sleep(ctx, s.look) {
			if deaf.Load() && s.answers(ctx) {
				receive(room.Signal{Type: room.Reconnected})
			}
		}
	})
	for {
		err := s.listenOnce(ctx, func(signal room.Signal) {
			if deaf.Swap(false) {
				receive(room.Signal{Type: room.HearingChanged})
			}
			receive(signal)
		})
		s.lastFailure.Store(time.Now().UnixNano())
		if ctx.Err() == nil && !deaf.Swap(true) {
			receive(room.Signal{Type: room.HearingChanged, Err: err})
		}
		if !sleep(ctx, retryInterval) {
			return
		}
	}
}

func (s *signals) answers(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	return s.pool.PingContext(ctx) == nil
}

// listenOnce passes on signals for as long as one connection lasts.
func (s *signals) listenOnce(ctx context.Context, receive func(room.Signal)) error {
	conn, err := pgx.ConnectConfig(ctx, s.config)
	if err != nil {
		return err
	}
	defer conn.Close(ctx) //nolint:errcheck // it only listened
	for {
		// Said again, LISTEN changes nothing and proves that the server is still there.
		answer, cancel := context.WithTimeout(ctx, connectTimeout)
		_, err := conn.Exec(answer, "LISTEN "+channel)
		cancel()
		if err != nil {
			return err
		}
		receive(room.Signal{Type: room.Reconnected})
		if err := s.relay(ctx, conn, receive); err != nil {
			return err
		}
	}
}

// relay passes on other processes' signals until it is time to recheck.
func (s *signals) relay(ctx context.Context, conn *pgx.Conn, receive func(room.Signal)) error {
	period, cancel := context.WithTimeout(ctx, s.recheck)
	defer cancel()
	for {
		notice, err := conn.WaitForNotification(period)
		if notice != nil {
			var signal room.Signal
			_, err := fmt.Sscanf(notice.Payload, signalFormat, &signal.Process, &signal.Type, &signal.Room, &signal.Viewers)
			if err == nil && signal.Process != s.process {
				receive(signal)
			}
		}
		switch {
		case period.Err() != nil:
			return ctx.Err()
		case err != nil:
			return err
		}
	}
}
