package retroscreen

import (
	"fmt"
	"math/rand/v2"
	"strings"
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
		for r := rand.New(rand.NewPCG(1, 2)); scene.hole != nil && d.current.pieces < maxPieces*85/100; {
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

// randomEvents returns the events of a drawing on which commands of the given names are played at random.
func randomEvents(b *testing.B, count, symbols int, names string) (events []string) {
	r, d, choices := rand.New(rand.NewPCG(1, 2)), drawn(b, MaxWidth, MaxHeight), strings.Fields(names)
	symbol := func() string { return string(symbolOrder[r.IntN(symbols)]) }
	for len(events) < count {
		line := choices[r.IntN(len(choices))]
		box := fmt.Sprint(r.IntN(200), r.IntN(100), 1+r.IntN(30), 1+r.IntN(15))
		switch line {
		case "new", "frame", "line":
			line = fmt.Sprintln(line, symbol(), box)
		case "copy":
			line = fmt.Sprintln(line, symbol(), symbol(), 1, 1)
		case "move":
			line = fmt.Sprintln(line, symbol(), r.IntN(3)-1, r.IntN(3)-1)
		case "delete", "raise":
			line = fmt.Sprintln(line, symbol())
		case "delete_rect":
			line = fmt.Sprintln(line, box)
		case "combine":
			if r.IntN(200) > 0 {
				continue
			}
		}
		if outcome, err := d.Play(line); err == nil {
			events = append(events, outcome.Event)
		}
	}
	return events
}

// BenchmarkReplay rebuilds a drawing from 100,000 events.
func BenchmarkReplay(b *testing.B) {
	const whole = "new frame move move delete raise copy undo redo"
	for _, mix := range []struct {
		name     string
		symbols  int
		commands string
	}{{"whole-93", 93, whole}, {"cut-12", 12, whole + " line delete_rect combine"}, {"cut-93", 93, whole + " line delete_rect combine"}} {
		b.Run(mix.name, func(b *testing.B) {
			events := randomEvents(b, 100_000, mix.symbols, mix.commands)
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
