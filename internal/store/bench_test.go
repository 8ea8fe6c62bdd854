package store

import (
	"sync"
	"sync/atomic"
	"testing"

	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/internal/store/pgtest"
)

func benchBoth(b *testing.B, bench func(b *testing.B, db *DB)) {
	b.Run("sqlite", func(b *testing.B) { bench(b, open(b, sqlitePath(b))) })
	b.Run("postgres", func(b *testing.B) { bench(b, open(b, pgtest.URL(b))) })
}

func BenchmarkAppendIn100Rooms(b *testing.B) {
	benchBoth(b, func(b *testing.B, db *DB) {
		ids := make([]int64, 100)
		for i := range ids {
			ids[i] = create(b, db, newHeader("nonogram")).ID
		}
		b.ResetTimer()
		var moves atomic.Int64
		var players sync.WaitGroup
		for _, id := range ids {
			players.Go(func() {
				for version := 1; moves.Add(1) <= int64(b.N); version++ {
					if err := db.Append(b.Context(), id, event(version), nil); err != nil {
						b.Error(err)
						return
					}
				}
			})
		}
		players.Wait()
	})
}

func BenchmarkCreateWith100000Events(b *testing.B) {
	log := events(100_000)
	benchBoth(b, func(b *testing.B, db *DB) {
		for b.Loop() {
			create(b, db, newHeader("nonogram"), log...)
		}
	})
}

func BenchmarkReplay100000Events(b *testing.B) {
	benchBoth(b, func(b *testing.B, db *DB) {
		id := create(b, db, newHeader("nonogram"), events(100_000)...).ID
		for b.Loop() {
			must(b, db.Replay(b.Context(), id, 0, func(room.Event) error { return nil }))
		}
	})
}

func BenchmarkRevisit(b *testing.B) {
	benchBoth(b, func(b *testing.B, db *DB) {
		id := create(b, db, newHeader("nonogram")).ID
		for b.Loop() {
			must(b, db.Visit(b.Context(), "ana", id, true, "puzzle"))
		}
	})
}
