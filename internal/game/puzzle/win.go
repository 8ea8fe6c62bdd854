package puzzle

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/room"
)

// The keys of a room's achievements. The wins after a reset add a number to theirs.
const (
	WinKey  = "solved"
	helpKey = "helped"
)

// Win is a solved puzzle, as a [room.Achievement] stores it.
type Win struct {
	Millis int64  `json:"ms"`
	Helped bool   `json:"helped,omitempty"`
	Day    string `json:"day,omitempty"` // the date whose daily puzzle it was
	// Share is one browser's part in the picture, unless it painted all of it.
	Share Share `json:"share,omitzero"`
}

// Share is how many of a picture's cells somebody painted, of all that so many painters did. Starting cells are nobody's.
type Share struct {
	Cells    int `json:"cells"`
	Of       int `json:"of"`
	Painters int `json:"painters"`
}

// earns reports whether the share is a tenth of the picture, or half an equal share if that is less.
func (s Share) earns() bool { return s.Cells*max(10, 2*s.Painters) >= s.Of }

// Alone reports whether nobody else painted any of the picture.
func (s Share) Alone() bool { return s.Cells == s.Of }

// Time returns how long the win took.
func (w Win) Time() time.Duration { return time.Duration(w.Millis) * time.Millisecond }

// FirstWin returns the room's first win, which stands whatever is undone or reset after it.
func (g *Game) FirstWin() (Win, bool) {
	if g.firstWin == nil {
		return Win{}, false
	}
	return *g.firstWin, true
}

// win returns the achievement of a move that solves the puzzle. Each attempt has a key of its own, so its first win stands.
func (g *Game) win(now time.Time, m Move, changes []change) (room.Achievement, error) {
	key := WinKey
	if g.restarts > 0 {
		key += "-" + strconv.Itoa(g.restarts)
	}
	win := Win{Millis: g.ClockWith(m.Class).at(now).Elapsed.Milliseconds(), Helped: g.HelpsWith(m.Class) > 0 || m.IsHelp(), Day: g.Day()}
	data, err := json.Marshal(win)
	achievement := room.Achievement{Key: key, Topic: g.Puzzle.Fingerprint(), At: now, Data: string(data), Players: map[string]string{}}
	if g.Task != nil { // all of it is one student's, from however many browsers
		achievement.Players[m.Player] = achievement.Data
		return achievement, err
	}

	painters, picture := g.painters.clone(), g.Board.Grid().Clone()
	painters.note(m.Player, changes, g.Puzzle)
	for _, c := range changes {
		picture[c.At.Y][c.At.X] = c.Now
	}
	for actor, share := range painters.shares(picture) {
		win.Share = share
		data, _ = json.Marshal(win) // as it did above
		achievement.Players[actor] = string(data)
	}
	return achievement, err
}

// helpSeen returns the achievement that makes the later wins at this puzzle, in any room, of all who play here count as helped.
func (g *Game) helpSeen(now time.Time, asker string) room.Achievement {
	const data = "{}"
	players := map[string]string{asker: data}
	for actor := range g.painters.Numbers {
		players[actor] = data
	}
	return room.Achievement{Key: helpKey, Topic: g.Puzzle.Fingerprint(), At: now, Data: data, Players: players}
}

// painters knows who painted what, so that a win goes to those who earned it. A fork
// replays the log, and so knows which cells were there before its own players came.
type painters struct {
	Numbers map[string]int32 // from 1, for each actor who has marked a cell
	Cells   []int32          // the number of whoever last painted each cell, row by row
}

func (p *painters) note(actor string, changes []change, puzzle nonogram.Puzzle) {
	if p.Numbers == nil {
		p.Numbers, p.Cells = map[string]int32{}, make([]int32, puzzle.Width()*puzzle.Height())
	}
	number, known := p.Numbers[actor]
	if !known {
		number = int32(len(p.Numbers) + 1) //nolint:gosec // there are fewer actors than events
		p.Numbers[actor] = number
	}
	for _, c := range changes {
		if c.Now.IsPaint() {
			p.Cells[c.At.Y*puzzle.Width()+c.At.X] = number
		}
	}
}

func (p *painters) clone() *painters {
	return &painters{maps.Clone(p.Numbers), slices.Clone(p.Cells)}
}

// shares returns the share of each actor who painted part of the picture, and the zero Share for one who painted it all.
// Whether it earns a record is judged when it is read, as two of the actors may be one visitor's browsers.
func (p *painters) shares(picture nonogram.Grid) map[string]Share {
	painted, total := map[int32]int{}, 0
	for i, cell := range slices.Concat(picture...) {
		if cell.IsPaint() && p.Cells[i] != 0 {
			painted[p.Cells[i]]++
			total++
		}
	}
	shares := map[string]Share{}
	for actor, number := range p.Numbers {
		if cells := painted[number]; cells == total {
			shares[actor] = Share{}
		} else if cells > 0 {
			shares[actor] = Share{cells, total, len(painted)}
		}
	}
	return shares
}
