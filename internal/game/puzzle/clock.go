package puzzle

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/room"
)

// IdleLimit is the most that a pause between two moves counts, so a puzzle can be left overnight.
const IdleLimit = 5 * time.Minute

// Clock times an attempt, from its first move to the win, by the times of its events alone.
type Clock struct {
	Elapsed time.Duration // up to Since
	Since   time.Time     // of the last event; zero while the clock stands
	Helped  bool          // the solver was asked
}

// at returns the clock as an event at that time leaves it.
func (c Clock) at(now time.Time) Clock {
	if !c.Since.IsZero() {
		c.Elapsed += min(max(now.Sub(c.Since), 0), IdleLimit)
	}
	c.Since = now
	return c
}

// Win is a solved puzzle, as a [room.Result] stores it.
type Win struct {
	Millis int64 `json:"ms"`
	Helped bool  `json:"helped,omitempty"`
}

// Time returns how long the win took.
func (w Win) Time() time.Duration { return time.Duration(w.Millis) * time.Millisecond }

// beats ranks any win without help above all those with it.
func (w Win) beats(other Win) bool {
	if w.Helped != other.Helped {
		return other.Helped
	}
	return w.Millis < other.Millis
}

// Bests returns the best win at each puzzle, by its [Fingerprint].
func Bests(achievements []room.Achievement) map[string]Win {
	bests := map[string]Win{}
	for _, achievement := range achievements {
		var win Win
		if json.Unmarshal([]byte(achievement.Data), &win) != nil {
			continue
		}
		if best, ok := bests[achievement.Topic]; !ok || win.beats(best) {
			bests[achievement.Topic] = win
		}
	}
	return bests
}

// Fingerprint names a puzzle by its clues and starting cells, whatever room or
// file it is in. It is stored as the topic of wins, so it never changes.
func Fingerprint(p nonogram.Puzzle) string {
	hash := sha256.New()
	for line := range p.Lines() {
		_, _ = fmt.Fprintln(hash, line.Column, []int(p.Clue(line))) // a hash takes every write
	}
	_, _ = fmt.Fprintln(hash, p.StartGrid().Strings())
	return hex.EncodeToString(hash.Sum(nil)[:12])
}

// win returns the result of solving the puzzle now. Each attempt has a key of its own, so its first win stands.
func (g *Game) win(now time.Time, helped bool) (room.Result, error) {
	key := "solved"
	if g.restarts > 0 {
		key += "-" + strconv.Itoa(g.restarts)
	}
	data, err := json.Marshal(Win{Millis: g.Clock.at(now).Elapsed.Milliseconds(), Helped: helped || g.Clock.Helped})
	return room.Result{Key: key, Topic: Fingerprint(g.Puzzle), At: now, Data: string(data)}, err
}
