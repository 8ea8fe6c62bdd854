package store

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	patience     = 10 * time.Second // for a write, or a query of one row
	longPatience = time.Minute      // for a query of many, whose caller works between them
)

var errBadText = errors.New("text to store must be UTF-8 without NUL")

// runner is what a pool, a transaction and a cache of statements have in common.
type runner interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// session runs SQL, and treats text alike on both databases: what PostgreSQL
// cannot hold is never stored, and so never found.
type session struct {
	ctx context.Context // a write's is not its caller's, which may end in mid-transaction
	runner
}

func (s session) exec(query string, args ...any) error {
	if slices.ContainsFunc(args, badText) {
		return errBadText
	}
	_, err := s.ExecContext(s.ctx, query, args...)
	return err
}

// each scans every row of a query into dest, and calls use after each.
func (s session) each(query string, args, dest []any, use func() error) error {
	if slices.ContainsFunc(args, badText) {
		return nil
	}
	rows, err := s.QueryContext(s.ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(dest...); err != nil {
			return err
		}
		if err := use(); err != nil {
			return err
		}
	}
	return rows.Err()
}

// row scans a query's only row into dest, or returns [sql.ErrNoRows].
func (s session) row(query string, args []any, dest ...any) error {
	outcome := sql.ErrNoRows
	err := s.each(query, args, dest, func() error {
		outcome = nil
		return nil
	})
	if err != nil {
		return err
	}
	return outcome
}

func badText(arg any) bool {
	text, ok := arg.(string)
	return ok && (!utf8.ValidString(text) || strings.IndexByte(text, 0) >= 0)
}

// each is [session.each] outside any transaction.
func (db *DB) each(ctx context.Context, query string, args, dest []any, use func() error) error {
	ctx, cancel := context.WithTimeout(ctx, longPatience)
	defer cancel()
	return session{ctx, db.reader()}.each(query, args, dest, use)
}

// row is [session.row] outside any transaction.
func (db *DB) row(ctx context.Context, query string, args []any, dest ...any) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return session{ctx, db.reader()}.row(query, args, dest...)
}
