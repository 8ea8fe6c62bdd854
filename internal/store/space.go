package store

// Deleting from SQLite takes space, for its write-ahead log, so a full disk would stay full.
// A server therefore keeps a reserve: a file of zeros beside the database. When a write finds
// no space, the reserve's goes to the log, and the database is held at its size. Deleting then works,
// and play goes on in the pages that it frees. Once the disk has space, the reserve is taken again.

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/grilla/grilla/internal/room"
)

const (
	maxReserve = 32 << 20
	minReserve = 1 << 20
	// minSpace is the least in which a few moves fit.
	minSpace = 64 << 10
	// ampleSpace is more than any one write needs.
	ampleSpace = 16 << 20
)

// space looks after the disk for a [writer], whose lock guards it.
type space struct {
	tx   session
	path string       // of the database
	free func() int64 // bytes on the disk

	reserve int64 // bytes; 0 if none is kept
	spent   bool  // the reserve has been given up, and the database may not grow
	wanted  int64 // the headroom that ends the alarm after a failed write, or 0
}

func newSpace(tx session, database string) *space {
	return &space{tx: tx, path: database, free: func() int64 { return freeSpace(filepath.Dir(database)) }}
}

// keepReserve starts keeping a reserve, of at most a quarter of what is free.
func (s *space) keepReserve() {
	s.dropReserve() // a killed server's
	s.reserve = min(max(s.free()/4, minReserve), maxReserve, maxFileSize())
	s.adjust()
}

func (s *space) dropReserve() { _ = os.Remove(s.path + "-reserve") } // there may be none

// adjust empties the write-ahead log into the reserve's space. It then lets the
// database grow if the reserve fits twice over, and otherwise holds it at its size.
func (s *space) adjust() {
	if s.spent && s.free() < 2*s.reserve {
		s.pragma("wal_checkpoint(RESTART)") // which keeps the log's space
		return
	}
	s.dropReserve()
	s.pragma("wal_checkpoint(TRUNCATE)")
	s.spent = s.free() < 2*s.reserve || s.reserve > 0 && s.addZeros("-reserve", os.O_CREATE) != nil
	pages := min(maxFileSize()/max(s.pragma("page_size"), 1), 1<<32-2)
	if s.spent {
		s.dropReserve()
		_ = s.addZeros("-wal", 0) // as many as fit, before whatever filled the disk takes their place
		pages = 1                 // which SQLite raises to the pages that it has
	}
	s.pragma(fmt.Sprint("max_page_count = ", pages))
}

// addZeros lengthens one of the database's side files by the size of the reserve. SQLite writes over those in its log.
func (s *space) addZeros(suffix string, flag int) error {
	file, err := os.OpenFile(s.path+suffix, os.O_WRONLY|os.O_APPEND|flag, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(make([]byte, s.reserve))
	return errors.Join(err, file.Close())
}

// failed raises the alarm, until there is more space than there is now.
func (s *space) failed() { s.wanted = min(s.headroom()+minSpace, ampleSpace) }

// check reports [room.ErrFull] if moves are failing for lack of space, or are about to.
func (s *space) check() error {
	if !s.spent && s.wanted == 0 && s.free() >= minSpace {
		return nil
	}
	s.adjust()
	if s.headroom() < max(s.wanted, minSpace) {
		return room.ErrFull
	}
	s.wanted = 0
	return nil
}

// headroom returns how many more bytes the database may hold.
func (s *space) headroom() int64 {
	return (s.pragma("freelist_count") + s.pragma("max_page_count") - s.pragma("page_count")) * s.pragma("page_size")
}

// pragma returns 0 if the database does not answer, which reads as no space.
func (s *space) pragma(name string) (value int64) {
	_ = s.tx.row("PRAGMA "+name, nil, &value)
	return value
}

// lacksSpace also holds for a quota and for a limit on a file's size, which SQLite reports as failed writes.
func lacksSpace(err error) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	return ok && (failure.Code() == sqlite3.SQLITE_FULL || failure.Code() == sqlite3.SQLITE_IOERR_WRITE || failure.Code() == sqlite3.SQLITE_IOERR_SHMSIZE)
}
