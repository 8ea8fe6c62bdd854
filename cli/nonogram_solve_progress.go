package cli

import (
	"fmt"
	"sync"
	"time"
)

const (
	solveProgressEvery = 200 * time.Millisecond
	eraseProgressLine  = "\r\x1b[K"
)

// solveProgress keeps a count of solved puzzles on a terminal's last line, and
// lets one worker at a time write above it.
type solveProgress struct {
	t           *terminal
	began       time.Time
	mu          sync.Mutex
	done, total int
	shown       bool
	timer       *time.Timer // nil once stopped, and when there is no terminal
}

func startSolveProgress(t *terminal, total int) *solveProgress {
	p := &solveProgress{t: t, began: time.Now(), total: total}
	if takesEscapes(t.err) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.timer = time.AfterFunc(solveProgressEvery, p.tick)
	}
	return p
}

func (p *solveProgress) tick() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer != nil {
		p.show()
		p.timer.Reset(solveProgressEvery)
	}
}

// advance counts one more puzzle, and calls write with the line out of its way.
func (p *solveProgress) advance(write func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done++
	shown := p.shown
	p.erase()
	write()
	if shown {
		p.show()
	}
}

func (p *solveProgress) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer != nil {
		p.timer.Stop()
		p.timer = nil
	}
	p.erase()
}

func (p *solveProgress) show() {
	text := p.t.lang.T("solve.progress", "Done", p.done, "Total", p.total, "Seconds", int(time.Since(p.began).Seconds()))
	_, _ = fmt.Fprint(p.t.err, eraseProgressLine+text) // progress is not worth failing for
	p.shown = true
}

func (p *solveProgress) erase() {
	if p.shown {
		_, _ = fmt.Fprint(p.t.err, eraseProgressLine)
		p.shown = false
	}
}
