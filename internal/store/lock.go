package store

import (
	"os"

	"github.com/gofrs/flock"

	"github.com/grilla/grilla/domain"
)

// fileLock keeps a second server off a SQLite file. Each would go by the rooms in its own
// memory, and never hear of the other's moves. The system releases it however its process ends.
type fileLock struct{ *flock.Flock }

// lockFile locks a file beside the database: SQLite has its own use for locks on that one.
func lockFile(path string) (fileLock, error) {
	lock := flock.New(path + "-lock")
	locked, err := lock.TryLock()
	if err != nil {
		return fileLock{}, withoutPath(err)
	}
	if locked && stillNamed(lock) {
		return fileLock{lock}, nil
	}
	_ = lock.Close() // the refusal says more
	return fileLock{}, domain.Refuse("store.in_use", "File", path)
}

// stillNamed reports false if a server that was stopping removed the file just before it was locked.
func stillNamed(lock *flock.Flock) bool {
	held, heldErr := lock.Stat()
	named, namedErr := os.Stat(lock.Path())
	return heldErr == nil && namedErr == nil && os.SameFile(held, named)
}

func (l fileLock) Close() error {
	_ = os.Remove(l.Path()) // Windows keeps an open file, which does no harm
	return l.Flock.Close()
}
