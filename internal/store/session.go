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

// execAll runs statements in turn, with the same arguments.
func (s session) execAll(queries []string, args ...any) error {
	for _, query := range queries {
		if err := s.exec(query, args...); err != nil {
			return err
		}
	}
	return nil
}

// changes is exec, and reports whether the statement changed any row.
func (s session) changes(query string, args ...any) (bool, error) {
	if slices.ContainsFunc(args, badText) {
		return false, errBadText
	}
	result, err := s.ExecContext(s.ctx, query, args...)
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows > 0, err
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

// collect returns a copy of *value for each row of a query. dest points to its fields.
func collect[T any](s session, query string, args []any, value *T, dest ...any) (all []T, err error) {
	err = s.each(query, args, dest, func() error {
		all = append(all, *value)
		return nil
	})
	return all, err
}

// found scans a query's only row into dest, and reports whether there is one.
func (s session) found(query string, args []any, dest ...any) (found bool, err error) {
	err = s.each(query, args, dest, func() error {
		found = true
		return nil
	})
	return found && err == nil, err
}

// row scans a query's only row into dest, or returns [sql.ErrNoRows].
func (s session) row(query string, args []any, dest ...any) error {
	if found, err := s.found(query, args, dest...); found || err != nil {
		return err
	}
	return sql.ErrNoRows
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

// found is [session.found] outside any transaction.
func (db *DB) found(ctx context.Context, query string, args []any, dest ...any) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return session{ctx, db.reader()}.found(query, args, dest...)
}

// list is [collect] outside any transaction.
func list[T any](ctx context.Context, db *DB, query string, args []any, value *T, dest ...any) ([]T, error) {
	ctx, cancel := context.WithTimeout(ctx, longPatience)
	defer cancel()
	return collect(session{ctx, db.reader()}, query, args, value, dest...)
}

// orNull stores a zero value as NULL.
func orNull[T comparable](value T) sql.Null[T] {
	var zero T
	return sql.Null[T]{V: value, Valid: value != zero}
}
