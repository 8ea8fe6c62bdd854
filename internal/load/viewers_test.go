package load

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net/url"
	"strconv"
	"sync"
	"testing"
	"time"
)

const (
	tickLength = 150 * time.Millisecond
	ticks      = 60 // that are timed
)

// arrivals holds when a viewer first had each tick, or a later one, in full.
type arrivals [ticks + 1]time.Time

func (a *arrivals) read(events io.Reader) error {
	lines := bufio.NewScanner(events)
	for had, tick := 0, 0; had < ticks; {
		if !lines.Scan() {
			return fmt.Errorf("the stream ended at tick %d: %w", had, lines.Err())
		}
		if stamp, ok := bytes.CutPrefix(lines.Bytes(), []byte("id: ")); ok {
			_, number, _ := bytes.Cut(stamp, []byte("-"))
			tick, _ = strconv.Atoi(string(number))
		}
		for len(lines.Bytes()) == 0 && had < min(tick, ticks) {
			had++
			a[had] = time.Now()
		}
	}
	return nil
}

// BenchmarkViewers has many visitors follow one simulation. A tick's delay counts from
// when it was due, taking the run to start when its move "play" was sent.
func BenchmarkViewers(b *testing.B) {
	for _, viewers := range []int{2000, 5000, 10_000} {
		b.Run(strconv.Itoa(viewers), func(b *testing.B) {
			grilla := serve(b, sqliteFile(b))
			room := grilla.create(1, "/robots", url.Values{
				"width": {"16"}, "height": {"16"}, "dirt": {"100"}, "robots": {"5"}, "seed": {"1"}, "strategy": {"reactive"},
			})[0]
			if length := grilla.state(room).Ticks; length < ticks {
				b.Fatalf("the run has only %d ticks", length)
			}
			must(b, grilla.connect().play(room, fmt.Sprint("speed ", tickLength.Milliseconds())))

			before := grilla.resident()
			seen := make([]arrivals, viewers)
			var watching sync.WaitGroup
			for i := range seen {
				events, err := grilla.visitor().follow(room)
				must(b, err)
				watching.Go(func() {
					if err := seen[i].read(events); err != nil {
						b.Error(err)
					}
				})
			}
			time.Sleep(time.Second) // for the head count to settle
			player := grilla.connect()
			start, spent := time.Now(), grilla.processorTime()
			must(b, player.play(room, "play"))
			watching.Wait()
			spent = grilla.processorTime() - spent

			var delays []time.Duration
			onTime := 0
			for _, times := range seen {
				for tick := 1; tick <= ticks; tick++ {
					delay := times[tick].Sub(start) - time.Duration(tick)*tickLength
					if delays = append(delays, delay); delay < tickLength {
						onTime++
					}
				}
			}
			report(b, map[string]float64{
				"%-on-time":    100 * float64(onTime) / float64(len(delays)),
				"p99-ms":       milliseconds(percentile(delays, 99)),
				"cpu-µs/frame": float64(spent.Microseconds()) / float64(len(delays)),
				"KB/viewer":    (grilla.resident() - before) / float64(viewers) / 1000,
			})
		})
	}
}
