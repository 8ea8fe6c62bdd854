package robots

import (
	"encoding/json"
	"testing"
	"time"
)

func ms(n int) time.Time { return time.UnixMilli(1_700_000_000_000 + int64(n)) }

func TestPlayback(t *testing.T) {
	playing := NewPlayback(10).Play(ms(0))
	for name, test := range map[string]struct {
		playback     Playback
		now, tick    int
		next, finish int // 0 for never
	}{
		"new":                     {NewPlayback(10), 9000, 0, 0, 0},
		"playing":                 {playing, 1499, 2, 1500, 5000},
		"by a clock that is slow": {playing, -700, 0, 500, 5000},
		"played twice":            {playing.Play(ms(700)), 1499, 2, 1500, 5000},
		"played out":              {playing, 60_000, 10, 0, 5000},
		"played again":            {playing.Play(ms(6000)), 6500, 1, 7000, 11_000},
		"paused":                  {playing.Pause(ms(1200)), 9000, 2, 0, 0},
		"resumed":                 {playing.Pause(ms(1200)).Play(ms(9000)), 9500, 3, 10_000, 13_000},
		"stepped":                 {playing.Step(ms(1200)), 9000, 3, 0, 0},
		"stepped at the end":      {playing.Step(ms(7000)), 9000, 10, 0, 9000},
		"sought while playing":    {must(playing.Seek(ms(1200), 7)), 1700, 8, 2200, 2700},
		"sought once done":        {must(playing.Seek(ms(7000), 4)), 9000, 4, 0, 0},
		"slowed in mid-tick":      {must(playing.WithSpeed(ms(1250), 1000)), 1749, 2, 1750, 8750},
		"sped up while paused":    {must(NewPlayback(10).WithSpeed(ms(0), 150)).Play(ms(100)), 400, 2, 550, 1600},
	} {
		var p Playback
		if err := json.Unmarshal(must(json.Marshal(test.playback)), &p); err != nil {
			t.Fatal(err)
		}
		now := ms(test.now)
		if p.Tick(now) != test.tick || p.Playing(now) != (test.next != 0) || p.Done(now) != (test.tick == 10) {
			t.Errorf("%s: tick %d, playing %t, done %t", name, p.Tick(now), p.Playing(now), p.Done(now))
		}
		if next, ok := p.Next(now); ok != (test.next != 0) || ok && !next.Equal(ms(test.next)) {
			t.Errorf("%s: the next tick is at %v, %t", name, next.Sub(ms(0)), ok)
		}
		if finish, ok := p.Finish(now); ok != (test.finish != 0) || ok && !finish.Equal(ms(test.finish)) {
			t.Errorf("%s: it finishes at %v, %t", name, finish.Sub(ms(0)), ok)
		}
	}
}

func TestPlaybackRefusesWhatIsOutOfRange(t *testing.T) {
	p := NewPlayback(10)
	for _, tick := range []int{-1, 11} {
		if got, err := p.Seek(ms(0), tick); got != p || refusal(err) == "" {
			t.Errorf("tick %d: got %+v, %v", tick, got, err)
		}
	}
	for _, speed := range []int{149, 1201} {
		if got, err := p.WithSpeed(ms(0), speed); got != p || refusal(err) == "" {
			t.Errorf("speed %d: got %+v, %v", speed, got, err)
		}
	}
}
