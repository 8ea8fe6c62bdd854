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

// The keys of a room's results. The wins after a reset add a number to theirs.
const (
	WinKey  = "solved"
	helpKey = "helped"
)

// Win is a solved puzzle, as a [room.Result] stores it.
type Win struct {
	Millis int64  `json:"ms"`
	Helped bool   `json:"helped,omitempty"`
	Day    string `json:"day,omitempty"` // the date whose daily puzzle it was
}

// Time returns how long the win took.
func (w Win) Time() time.Duration { return time.Duration(w.Millis) * time.Millisecond }

// FirstWin returns the room's first win, which stands whatever is undone or reset after it.
func (g *Game) FirstWin() (Win, bool) {
	if g.firstWin == nil {
		return Win{}, false
	}
	return *g.firstWin, true
}

func (g *Game) winAfter(elapsed time.Duration) Win {
	return Win{Millis: elapsed.Milliseconds(), Helped: g.helps > 0, Day: g.Day()}
}

// win returns the result of a move that solves the puzzle. Each attempt has a key of its own, so its first win stands.
func (g *Game) win(now time.Time, m Move, changes []change) (room.Result, error) {
	key := WinKey
	if g.restarts > 0 {
		key += "-" + strconv.Itoa(g.restarts)
	}
	win := g.winAfter(g.Clock.at(now).Elapsed)
	win.Helped = win.Helped || m.IsHelp()
	data, err := json.Marshal(win)

	painters, picture := g.painters.clone(), g.Board.Grid().Clone()
	painters.note(m.Player, changes, g.Puzzle)
	for _, c := range changes {
		picture[c.At.Y][c.At.X] = c.Now
	}
	return room.Result{Key: key, Topic: g.Puzzle.Fingerprint(), At: now, Data: string(data), Players: painters.earning(picture)}, err
}

// HelpSeen returns the result that makes the players' later wins at a puzzle count as helped, in any room.
func HelpSeen(p nonogram.Puzzle, now time.Time, players ...string) room.Result {
	return room.Result{Key: helpKey, Topic: p.Fingerprint(), At: now, Data: "{}", Players: players}
}

// painters knows who painted what, so that a win goes to those who earned it. A fork
// replays the log, and so knows which cells were there before its own players came.
type painters struct {
	Numbers   map[string]int32 // from 1, for each actor who has marked a cell
	Cells     []int32          // the number of whoever last painted each cell, row by row
	Latecomer int32            // the actor, if any, whose marks all came after everybody else's
}

func (p *painters) note(actor string, changes []change, puzzle nonogram.Puzzle) {
	if p.Numbers == nil {
		p.Numbers, p.Cells = map[string]int32{}, make([]int32, puzzle.Width()*puzzle.Height())
	}
	number, known := p.Numbers[actor]
	if !known {
		number = int32(len(p.Numbers) + 1) //nolint:gosec // there are fewer actors than events
		p.Numbers[actor], p.Latecomer = number, number
	} else if number != p.Latecomer {
		p.Latecomer = 0
	}
	for _, c := range changes {
		if c.Now.IsPaint() {
			p.Cells[c.At.Y*puzzle.Width()+c.At.X] = number
		}
	}
}

func (p *painters) clone() *painters {
	return &painters{maps.Clone(p.Numbers), slices.Clone(p.Cells), p.Latecomer}
}

func (p *painters) all() []string { return slices.Sorted(maps.Keys(p.Numbers)) }

// earning returns the actors who painted part of the picture. One who only
// finished what others had left must have painted more than a third of it.
func (p *painters) earning(picture nonogram.Grid) []string {
	painted, total := make([]int, len(p.Numbers)+1), 0
	for i, cell := range slices.Concat(picture...) {
		if cell.IsPaint() && p.Cells[i] != 0 {
			painted[p.Cells[i]]++
			total++
		}
	}
	return slices.DeleteFunc(p.all(), func(actor string) bool {
		number := p.Numbers[actor]
		return total > 0 && (painted[number] == 0 || number == p.Latecomer && 3*painted[number] <= total)
	})
}
