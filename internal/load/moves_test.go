package load

import (
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/grilla/grilla/internal/store/pgtest"
)

// report gives a benchmark's figures, as units and values, in place of its time for one run.
func report(b *testing.B, figures map[string]float64) {
	b.ReportMetric(0, "ns/op")
	for unit, value := range figures {
		b.ReportMetric(value, unit)
	}
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func percentile(times []time.Duration, p int) time.Duration {
	slices.Sort(times)
	return times[(len(times)-1)*p/100]
}

// hammer has every client paint as fast as it is answered, each in its own share of the rooms.
func hammer(b *testing.B, clients []*client, rooms []string, length time.Duration) (perSecond float64) {
	var moves atomic.Int64
	var playing sync.WaitGroup
	start := time.Now()
	for i, c := range clients {
		playing.Go(func() {
			for turn := i; time.Since(start) < length; turn += len(clients) {
				if err := c.paint(rooms[turn%len(rooms)], rand.N(side*side)); err != nil {
					b.Error(err)
					return
				}
				moves.Add(1)
			}
		})
	}
	playing.Wait()
	return float64(moves.Load()) / time.Since(start).Seconds()
}

// BenchmarkMoves sends the same requests, from 100 connections, to Grilla and to
// a bare Echo handler. They take turns, so that both meet the same machine.
func BenchmarkMoves(b *testing.B) {
	const rounds, round = 4, 2 * time.Second
	for _, c := range []struct {
		system string
		db     func(testing.TB) string
		rooms  int
	}{{"sqlite", sqliteFile, 100}, {"sqlite", sqliteFile, 1000}, {"postgres", pgtest.URL, 100}} {
		b.Run(fmt.Sprintf("%s/rooms=%d", c.system, c.rooms), func(b *testing.B) {
			grilla, bare := serve(b, c.db(b)), serveBareEcho(b)
			rooms := grilla.createPuzzles(c.rooms)
			players, controls := make([]*client, 100), make([]*client, 100)
			for i := range players {
				players[i], controls[i] = grilla.visitor(), bare.connect()
				controls[i].cookie = players[i].cookie
			}
			hammer(b, players, rooms, round) // warms up, while the new rooms get their verdicts

			var moves, requests float64
			before := grilla.processorTime()
			for range rounds {
				requests += hammer(b, controls, rooms, round) / rounds
				moves += hammer(b, players, rooms, round) / rounds
			}
			spent := grilla.processorTime() - before
			report(b, map[string]float64{
				"moves/s": moves, "bare/s": requests, "ratio": moves / requests,
				"cpu-µs/move": float64(spent.Microseconds()) / (moves * rounds * round.Seconds()),
			})
		})
	}
}

// BenchmarkPlayers has 1,000 players, ten to a room and each with its stream open,
// make a move a second. A move is timed from when it was due, so a stall counts in full.
func BenchmarkPlayers(b *testing.B) {
	const players, seconds = 1000, 15
	grilla := serve(b, sqliteFile(b))
	rooms := grilla.createPuzzles(players / 10)
	clients := make([]*client, players)
	for i := range clients {
		stream := grilla.connect()
		clients[i] = grilla.visitor()
		stream.cookie = clients[i].cookie
		events, err := stream.follow(rooms[i%len(rooms)])
		must(b, err)
		go func() { _, _ = io.Copy(io.Discard, events) }()
	}

	times := make([]time.Duration, players*seconds)
	start := time.Now().Add(time.Second)
	var playing sync.WaitGroup
	for i, c := range clients {
		playing.Go(func() {
			first := start.Add(rand.N(time.Second))
			for second := range seconds {
				due := first.Add(time.Duration(second) * time.Second)
				time.Sleep(time.Until(due))
				if err := c.paint(rooms[i%len(rooms)], rand.N(side*side)); err != nil {
					b.Error(err)
					return
				}
				times[i*seconds+second] = time.Since(due)
			}
		})
	}
	playing.Wait()
	report(b, map[string]float64{"p50-ms": milliseconds(percentile(times, 50)), "p99-ms": milliseconds(percentile(times, 99))})
}
