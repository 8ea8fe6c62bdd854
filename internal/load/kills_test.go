package load

import (
	"flag"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/grilla/grilla/internal/store/pgtest"
)

var kills = flag.Int("kills", 3, "how often to kill the server on each database")

const (
	killedRooms    = 4
	playersPerRoom = 4
)

// painter toggles the cells of one row in turn, and knows what the server has answered.
// A lost move leaves a cell wrong; one applied twice does too, and both show in the version.
type painter struct {
	row   int
	moves int // that are known to be played
}

// play paints until a move gets no answer, which leaves that move in doubt.
func (p *painter) play(c *client, room string, firstAnswer func()) {
	defer firstAnswer()
	for c.paint(room, p.row*side+p.moves%side) == nil {
		p.moves++
		firstAnswer()
	}
}

func rowAfter(moves int) string {
	row := make([]byte, side)
	for x := range row {
		row[x] = ".#"[(moves+side-1-x)/side%2]
	}
	return string(row)
}

// settle checks a room against its painters, and returns how many moves in doubt turned out to be played.
func settle(t *testing.T, got state, painters []painter) (landed int) {
	t.Helper()
	played := 0
	for i := range painters {
		p := &painters[i]
		if row := got.Grid[p.row]; row == rowAfter(p.moves+1) {
			p.moves++
			landed++
		} else if row != rowAfter(p.moves) {
			t.Fatalf("after %d answered moves the row is\n%s, want\n%s", p.moves, row, rowAfter(p.moves))
		}
		played += p.moves
	}
	if got.Version != played {
		t.Fatalf("the room is at version %d after %d moves", got.Version, played)
	}
	return landed
}

func TestKillsLoseNoAnsweredMoveAndRepeatNone(t *testing.T) {
	t.Run("sqlite", func(t *testing.T) {
		playThroughKills(t, sqliteFile(t), func(_ int, grilla *process) { grilla.kill() })
	})
	t.Run("postgres", func(t *testing.T) {
		database := pgtest.New(t)
		playThroughKills(t, database.URL(t), func(round int, grilla *process) {
			if round%3 == 2 { // the database goes down first
				database.Crash()
				defer database.Restart(t)
			}
			grilla.kill()
		})
	})
}

func playThroughKills(t *testing.T, db string, kill func(round int, grilla *process)) {
	grilla := serve(t, db)
	rooms := grilla.createPuzzles(killedRooms)
	var painters [killedRooms][playersPerRoom]painter
	random := rand.New(rand.NewPCG(1, 2))
	total, landed := 0, 0
	for round := range *kills {
		var answered, playing sync.WaitGroup
		for r, room := range rooms {
			for i := range painters[r] {
				p, c := &painters[r][i], grilla.connect()
				p.row = i
				answered.Add(1)
				playing.Go(func() { p.play(c, room, sync.OnceFunc(answered.Done)) })
			}
		}
		answered.Wait()
		time.Sleep(time.Duration(random.Int64N(int64(100 * time.Millisecond))))
		kill(round, grilla)
		playing.Wait()

		grilla = serve(t, db)
		before := total
		total = 0
		for r, room := range rooms {
			got := grilla.state(room)
			landed += settle(t, got, painters[r][:])
			total += got.Version
		}
		if total-before < killedRooms*playersPerRoom {
			t.Fatalf("only %d moves were played before kill %d", total-before, round+1)
		}
	}
	t.Logf("%d kills, %d moves, of which %d were stored but not answered", *kills, total, landed)
}
