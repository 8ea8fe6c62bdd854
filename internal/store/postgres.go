package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/room"
)

const (
	// With the one that listens, five replicas fit in PostgreSQL's default of 100 connections.
	postgresConnections = 16
	connectTimeout      = 5 * time.Second
	clockInterval       = time.Minute
	fullAlarm           = 30 * time.Second // how long a write that found the disk full is held against it
	migrationLock       = 0x6772696c6c61   // "grilla"
)

// postgres is the engine for a database that replicas share. PostgreSQL groups
// concurrent commits by itself, so each write but a move's takes a connection of its own.
type postgres struct {
	*signals
	pool     *sql.DB
	skew     atomic.Int64 // how far the database's clock is ahead of this machine's
	lastFull atomic.Int64 // when a write last found the disk full, in Unix nanoseconds

	appends *queue[appended]
	logEnds *queue[*logEnd]

	stop       context.CancelFunc
	background sync.WaitGroup
}

func openPostgres(ctx context.Context, url string) (*postgres, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, domain.Refuse("store.bad_url") // the error would quote the URL, password and all
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	p, err := connectPostgres(ctx, config)
	return p, refusal(ctx, err, func(cause string) error { return domain.Refuse("store.cannot_connect", "Error", cause) })
}

func connectPostgres(ctx context.Context, config *pgx.ConnConfig) (_ *postgres, err error) {
	p := &postgres{}
	p.pool = stdlib.OpenDB(*config, stdlib.OptionShouldPing(p.mayBeDead))
	defer closeOnError(&err, p.pool)
	p.pool.SetMaxOpenConns(postgresConnections)
	p.pool.SetMaxIdleConns(postgresConnections)
	p.signals = newSignals(p.pool, config)
	if err := p.checkSessions(ctx); err != nil {
		return nil, err
	}
	if err := p.prepare(ctx); err != nil {
		return nil, err
	}
	if err := p.setClock(ctx); err != nil {
		return nil, err
	}
	p.appends, p.logEnds = startQueue(moveWorkers, p.appendAll), startQueue(moveWorkers, p.readLogEnds)
	ctx, p.stop = context.WithCancel(context.WithoutCancel(ctx))
	p.background.Go(func() { p.send(ctx) })
	p.background.Go(func() { p.keepClock(ctx) })
	return p, nil
}

// mayBeDead chooses the connections to try before use, so that a restart of the database costs no move after it.
func (p *postgres) mayBeDead(_ context.Context, conn stdlib.ShouldPingParams) bool {
	return conn.IdleDuration > min(time.Second, time.Since(time.Unix(0, p.lastFailure.Load())))
}

// checkSessions refuses a pooler in transaction mode, through which LISTEN hears nothing. Such a
// pooler gives itself away: two connections share a server process, or one does not keep its own.
func (p *postgres) checkSessions(ctx context.Context) error {
	var conns [2]*sql.Conn
	for i := range conns {
		conn, err := p.pool.Conn(ctx)
		if err != nil {
			return err
		}
		defer conn.Close()
		conns[i] = conn
	}
	var processes [3]int
	for i := range processes {
		// It is not prepared, as such a pooler may refuse that too, with an error that names no cause.
		if err := conns[i%2].QueryRowContext(ctx, `SELECT pg_backend_pid()`, pgx.QueryExecModeExec).Scan(&processes[i]); err != nil {
			return err
		}
	}
	if processes[0] == processes[1] || processes[0] != processes[2] {
		return domain.Refuse("store.pooler")
	}
	return nil
}

// prepare migrates under a lock, so that replicas may start at the same moment.
func (p *postgres) prepare(ctx context.Context) error {
	lock, err := p.pool.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer lock.Rollback() //nolint:errcheck // it only holds the lock
	var encoding string
	err = session{ctx, lock}.row(`SELECT current_setting('server_encoding') FROM pg_advisory_xact_lock($1)`,
		[]any{int64(migrationLock)}, &encoding)
	if err != nil {
		return err
	}
	if encoding != "UTF8" && encoding != "SQL_ASCII" {
		return domain.Refuse("store.encoding", "Encoding", encoding)
	}
	found, err := postgresDialect.inspect(ctx, p.pool)
	if err != nil {
		return err
	}
	return postgresDialect.migrate(ctx, p.pool, found)
}

func (p *postgres) reader() runner       { return p.pool }
func (p *postgres) connections() *sql.DB { return p.pool }
func (p *postgres) dialect() dialect     { return postgresDialect }

func (p *postgres) write(ctx context.Context, change func(session) error) error {
	return seeThrough(ctx, func(ctx context.Context) error { return p.writeLong(ctx, change) })
}

func (p *postgres) writeOne(ctx context.Context, query string, args ...any) error {
	return seeThrough(ctx, func(ctx context.Context) error { return p.explain(session{ctx, p.pool}.exec(query, args...)) })
}

func (p *postgres) writeLong(ctx context.Context, parts ...func(session) error) error {
	tx, err := p.pool.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // does nothing after a commit
	for _, part := range parts {
		if err := part(session{ctx, tx}); err != nil {
			return p.explain(err)
		}
	}
	return p.explain(tx.Commit())
}

func (p *postgres) takeTurn(tx session, turn int64) error {
	return tx.exec(`SELECT pg_advisory_xact_lock($1)`, turn)
}

// seeThrough runs a write that its caller can no longer cancel.
func seeThrough(ctx context.Context, write func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	return write(ctx)
}

// explain turns a broken constraint or a full disk into what it means for a room.
func (p *postgres) explain(err error) error {
	failure, ok := errors.AsType[*pgconn.PgError](err)
	switch {
	case !ok:
	case failure.Code == "23505" && strings.HasSuffix(failure.ConstraintName, "_pkey"): // unique_violation
		return room.ErrConflict
	case failure.Code == "23505":
		return room.ErrRepeated
	case failure.Code == "23503": // foreign_key_violation
		return room.ErrNotFound
	case failure.Code == "53100": // disk_full
		p.lastFull.Store(time.Now().UnixNano())
		return fmt.Errorf("%w: %w", room.ErrFull, err)
	}
	return err
}

// checkSpace goes by recent writes, as PostgreSQL tells a client nothing of its disk.
func (p *postgres) checkSpace() error {
	if time.Since(time.Unix(0, p.lastFull.Load())) < fullAlarm {
		return room.ErrFull
	}
	return nil
}

func (p *postgres) KeepReserve() {}

// scrub leaves deleted rows to the server's own vacuum.
func (p *postgres) scrub() {}

func (p *postgres) Shared() bool { return true }

func (p *postgres) Now() time.Time {
	return time.UnixMilli(time.Now().Add(time.Duration(p.skew.Load())).UnixMilli())
}

// setClock corrects the skew, if it is wrong by more than the measurement can be.
func (p *postgres) setClock(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var micros int64
	asked := time.Now()
	err := session{ctx, p.pool}.row(`SELECT (extract(epoch FROM clock_timestamp()) * 1000000)::bigint`, nil, &micros)
	if err != nil {
		return err
	}
	doubt := time.Since(asked) / 2
	skew := time.UnixMicro(micros).Sub(asked.Add(doubt))
	if (skew - time.Duration(p.skew.Load())).Abs() > doubt {
		p.skew.Store(int64(skew))
	}
	return nil
}

func (p *postgres) keepClock(ctx context.Context) {
	for sleep(ctx, clockInterval) {
		_ = p.setClock(ctx) // the last skew serves until the database is back
	}
}

func (p *postgres) Close() error {
	p.appends.stop()
	p.logEnds.stop()
	p.stop()
	p.background.Wait()
	return p.pool.Close()
}

// sleep waits, and reports whether ctx has outlived the wait.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
