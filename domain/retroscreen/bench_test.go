package retroscreen

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// crowded returns the largest screen with 92 figures, each drawn by figure, and the symbol that is left.
func crowded(b *testing.B, figure func(symbol rune, i int) string) (*Drawing, string) {
	d := drawn(b, MaxWidth, MaxHeight)
	for i, symbol := range symbolOrder[:92] {
		play(b, d, figure(symbol, i))
	}
	return d, symbolOrder[92:]
}

// BenchmarkCommand times a command with 93 figures on the screen, and the painting of the screen after it.
func BenchmarkCommand(b *testing.B) {
	covering := func(symbol rune, i int) string { return fmt.Sprintf("new %c %d %d 9999 9999", symbol, -9000-i, -9000) }
	for _, scene := range []struct {
		name   string
		figure func(rune, int) string
		hole   func(*rand.Rand) string // is cut until the pieces near their limit
	}{
		{"whole", covering, nil},
		{"holes", covering, func(r *rand.Rand) string {
			return fmt.Sprintf("delete_rect %d %d 1 1\nmove %c 1 1", r.IntN(200), r.IntN(100), symbolOrder[r.IntN(92)])
		}},
		{"lattice", func(symbol rune, i int) string { return fmt.Sprintf("new %c %d %d 108 60", symbol, i, i/2) }, func(r *rand.Rand) string {
			return fmt.Sprintf("delete_rect %d 0 1 100\ndelete_rect 0 %d 200 1", r.IntN(200), r.IntN(100))
		}},
		{"diagonals", func(symbol rune, i int) string { return fmt.Sprintf("line %c %d -50 %d 150", symbol, 2*i-100, 2*i+100) }, nil},
	} {
		d, free := crowded(b, scene.figure)
		for r := rand.New(rand.NewPCG(1, 2)); scene.hole != nil && d.current.pieces < MaxPieces*85/100; {
			play(b, d, scene.hole(r))
		}
		play(b, d, "new "+free+" 0 0 200 100")
		full, spare := d.Screen(), drawn(b, MaxWidth, MaxHeight, d.Script(), "delete "+free).Screen()
		for _, c := range []struct {
			on   Screen
			line string
		}{
			{spare, "new " + free + " -9000 -9000 9999 9999"}, {spare, "frame " + free + " 0 0 200 100"},
			{spare, "line " + free + " 0 0 1200 1200"}, {spare, "copy x " + free + " 1 1"},
			{full, "move x 1 1"}, {full, "raise x"}, {full, "lower o"}, {full, "delete x"}, {full, "clear"}, {full, "list"},
			{full, "delete_rect -9000 -9000 9100 9999"}, {spare, "combine"},
		} {
			call, _ := parse(c.line)
			b.Run(scene.name+"/"+string(call.name), func(b *testing.B) {
				for b.Loop() {
					d := &Drawing{current: c.on}
					play(b, d, c.line)
					_ = d.Screen().String()
				}
				b.ReportMetric(float64(c.on.pieces), "pieces")
			})
		}
		b.Run(scene.name+"/undo+redo", func(b *testing.B) {
			for b.Loop() {
				play(b, d, "undo", "redo")
				_ = d.Screen().String()
			}
		})
	}
}

// BenchmarkReplay rebuilds a drawing from 100,000 events of every kind.
func BenchmarkReplay(b *testing.B) {
	for _, symbols := range []int{12, 93} {
		r, d := rand.New(rand.NewPCG(1, 2)), drawn(b, MaxWidth, MaxHeight)
		var events []string
		for len(events) < 100_000 {
			symbol := func() byte { return symbolOrder[r.IntN(symbols)] }
			box := fmt.Sprint(r.IntN(200), r.IntN(100), 1+r.IntN(30), 1+r.IntN(15))
			lines := []string{
				fmt.Sprintf("new %c %s", symbol(), box), fmt.Sprintf("frame %c %s", symbol(), box), fmt.Sprintf("line %c %s", symbol(), box),
				fmt.Sprintf("copy %c %c 1 1", symbol(), symbol()), fmt.Sprintf("delete %c", symbol()), fmt.Sprintf("raise %c", symbol()),
				fmt.Sprintf("move %c 1 0", symbol()), fmt.Sprintf("move %c -1 0", symbol()), "delete_rect " + box, "undo", "redo",
			}
			line := lines[r.IntN(len(lines))]
			if r.IntN(2000) == 0 {
				line = "combine"
			}
			if outcome, err := d.Play(line); err == nil {
				events = append(events, outcome.Event)
			}
		}
		b.Run(fmt.Sprint(symbols, "symbols"), func(b *testing.B) {
			for b.Loop() {
				d := drawn(b, MaxWidth, MaxHeight)
				for _, event := range events {
					if _, err := d.Apply(event); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
