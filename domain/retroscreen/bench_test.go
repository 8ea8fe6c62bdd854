package retroscreen

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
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
		if outcome, err := d.Play(line); err == nil && outcome.Event != "" {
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

// network returns the largest screen with 40 boxes, and 50 labelled arrows between boxes at most reach places apart.
func network(t failer, reach int) (d *Drawing, boxes string) {
	const columns, rows = 8, 5
	r, d, boxes := rand.New(rand.NewPCG(1, 2)), drawn(t, MaxWidth, MaxHeight), symbolOrder[:columns*rows]
	for i, symbol := range boxes {
		play(t, d, fmt.Sprintln("box", string(symbol), 3+i%columns*24+r.IntN(4), 4+i/columns*19+r.IntN(5), 13, 5, "service", i))
	}
	for len(d.current.figures) < len(boxes)+50 {
		i, j := r.IntN(len(boxes)), r.IntN(len(boxes))
		if i != j && max(i%columns-j%columns, j%columns-i%columns, i/columns-j/columns, j/columns-i/columns) <= reach {
			play(t, d, fmt.Sprintln("arrow auto", boxes[i:i+1], boxes[j:j+1], "calls"))
		}
	}
	return d, boxes
}

// BenchmarkDiagramMove moves each of 40 boxes in turn, with all the rerouting of 50 arrows, and paints the screen.
func BenchmarkDiagramMove(b *testing.B) {
	for name, reach := range map[string]int{"neighbours": 1, "anywhere": 8} {
		b.Run(name, func(b *testing.B) {
			d, boxes := network(b, reach)
			fastest, i := map[byte]time.Duration{}, 0
			for ; b.Loop(); i++ {
				symbol, start := boxes[i%len(boxes)], time.Now()
				moved := &Drawing{current: d.current}
				play(b, moved, fmt.Sprintf("move %c 4 3", symbol))
				_ = moved.Screen().String()
				fastest[symbol] = min(cmp.Or(fastest[symbol], time.Hour), time.Since(start))
			}
			b.ReportMetric(slices.Max(slices.Collect(maps.Values(fastest))).Seconds()*1000, "ms/slowest-box")
		})
	}
}

// fullDiagram returns the largest screen with 108 labelled boxes, joined to their neighbours by 200 connectors.
func fullDiagram(t failer) *Drawing {
	const columns, rows = 9, 12
	r, d := rand.New(rand.NewPCG(1, 2)), drawn(t, MaxWidth, MaxHeight, "text top 0 0 A", "text bottom 199 99 Z")
	for i := range columns * rows {
		play(t, d, fmt.Sprintln("box", fmt.Sprint("b", i), 2+i%columns*22+r.IntN(3), 2+i/columns*8+r.IntN(2), 11, 3, "job", i))
	}
	for i, count := 0, 0; count < 200; i++ {
		from, step := i/2%(columns*rows), []int{1, columns}[i%2]
		if i >= 2*columns*rows {
			step = columns + 1
		}
		if to := from + step; to < columns*rows && (step == columns || to%columns > 0) {
			play(t, d, fmt.Sprintf("arrow auto b%d b%d %s", from, to, []string{"", "call"}[count%2]))
			count++
		}
	}
	return d
}

// BenchmarkMoveAmong200Connectors moves each box in turn, and paints the screen.
func BenchmarkMoveAmong200Connectors(b *testing.B) {
	d := fullDiagram(b)
	for i := 0; b.Loop(); i++ {
		moved := &Drawing{current: d.current}
		play(b, moved, fmt.Sprintf("move b%d 4 2", i%108))
		_ = moved.Screen().String()
	}
}

// BenchmarkImport reads a diagram of 200×100, and plays its script.
func BenchmarkImport(b *testing.B) {
	for _, format := range []string{"plain", "unicode"} {
		diagram := exported(b, fullDiagram(b), format)
		b.Run(format, func(b *testing.B) {
			var d *Drawing
			for b.Loop() {
				d = imported(b, drawn(b, 80, 24), diagram)
			}
			b.ReportMetric(float64(len(d.current.figures)), "figures")
		})
	}
}
