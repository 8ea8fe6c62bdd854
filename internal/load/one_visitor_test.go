package load

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"
)

// BenchmarkOneVisitor has one visitor ask for the costliest things that the default limits allow. See [withBystander].
func BenchmarkOneVisitor(b *testing.B) {
	for _, c := range []struct {
		name string
		// prepare makes what the load needs, and returns the load.
		prepare func(*testing.B, *process) func()
	}{
		{"scripts", longScripts}, {"plans", heavyPlans}, {"images", largeImages}, {"search", longSearches}, {"abandoned", abandonedWork},
		{"pages", largePages}, {"unread", unreadPages}, {"downloads", largeDownloads}, {"uploads", largeUploads}, {"forks", largeForks},
		{"moves", costlyMoves},
	} {
		b.Run(c.name, func(b *testing.B) {
			grilla := serveWithLimits(b, sqliteFile(b))
			withBystander(b, grilla, c.prepare(b, grilla))
		})
	}
}

// longScript is 3.8 MB, and changes the screen each time that it runs.
var longScript = field("script", "new a 0 0 1 1\n"+strings.Repeat("move a 1 0\nmove a -1 0\n", 165_000)+"move a 0 1\ncopy a auto\ndelete a")

// longScripts sends 32 to one drawing.
func longScripts(b *testing.B, grilla *process) func() {
	room := grilla.create(1, "/retroscreen", nil)[0]
	return func() {
		for range 8 {
			counts := atOnce(4, func(int) int { return grilla.post(b.Context(), room+"/moves", longScript) })
			if counts[http.StatusSeeOther]+counts[http.StatusUnprocessableEntity] != 4 {
				b.Errorf("the scripts got %v", counts)
			}
		}
		if grilla.state(room).Version < 8 {
			b.Error("the drawing took few of the scripts")
		}
	}
}

// heavyPlan has 200 robots, one of which walks for 10,000 ticks.
var heavyPlan = field("plan", fmt.Sprintf(`{"board": [%s"*...................", "R..................."], "robots": [%s{"path": [%s[0,11]]}]}`,
	strings.Replace(strings.Repeat(`"RRRRRRRRRRRRRRRRRRRR",`, 10), "R", ".", 1), standing(), strings.Repeat("[0,11],[1,11],", 4999)))

func standing() (robots string) {
	for cell := 1; cell < 200; cell++ {
		robots += fmt.Sprintf(`{"path": [[%d,%d]]},`, cell%20, cell/20)
	}
	return robots
}

// heavyPlans makes 30 rooms of that plan at once, and opens a stream on each.
func heavyPlans(b *testing.B, grilla *process) func() {
	return func() {
		rooms := make([]string, 30)
		wantServed(b, atOnce(len(rooms), func(i int) (status int) {
			status, rooms[i] = grilla.send(b.Context(), http.MethodPost, "/robots", formType, heavyPlan)
			return status
		}), http.StatusSeeOther)
		for _, room := range rooms {
			if events, err := grilla.connect().follow(room); err == nil { // else there is no memory for one more
				go func() { _, _ = io.Copy(io.Discard, events) }()
			}
		}
		time.Sleep(2 * time.Second)
	}
}

// largeImages sends six 7000×7000 PNGs of 16 bits at once.
func largeImages(b *testing.B, grilla *process) func() {
	var file bytes.Buffer
	must(b, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, image.NewNRGBA64(image.Rect(0, 0, 7000, 7000))))
	mediaType, body := asUpload(file.Bytes())
	drafts := grilla.create(6, "/nonogram/drafts", nil)
	return func() {
		wantServed(b, atOnce(len(drafts), func(i int) int {
			status, _ := grilla.send(b.Context(), http.MethodPost, drafts[i]+"/image", mediaType, body)
			return status
		}), http.StatusSeeOther)
	}
}

// longSearches looks for 30,000 words, 100 times at once.
func longSearches(b *testing.B, grilla *process) func() {
	return func() {
		wantServed(b, atOnce(100, func(int) int { return grilla.get(b.Context(), "/rooms?q="+strings.Repeat("a+", 30_000)) }), http.StatusUnprocessableEntity)
	}
}

// abandonedWork asks for scripts, plans and large pages, and leaves after a second. The server must then come to rest.
func abandonedWork(b *testing.B, grilla *process) func() {
	drawings, puzzles := grilla.create(20, "/retroscreen", nil), largePuzzles(grilla, 20)
	return func() {
		ctx, leave := context.WithTimeout(b.Context(), time.Second)
		defer leave()
		atOnce(200, func(i int) int {
			switch i % 10 {
			case 0:
				return grilla.post(ctx, drawings[i/10]+"/moves", longScript)
			case 1:
				return grilla.post(ctx, "/robots", heavyPlan)
			}
			return grilla.get(ctx, puzzles[i/10])
		})
		before := grilla.processorTime()
		time.Sleep(5 * time.Second)
		after := grilla.processorTime() - before
		if b.ReportMetric(after.Seconds(), "cpu-s-after"); after > 2*time.Second {
			b.Errorf("the server worked for %v after its clients had left", after)
		}
	}
}

// largePuzzles makes rooms of 250×250.
func largePuzzles(grilla *process, n int) []string {
	clues := strings.Repeat(",[250]", 250)[1:]
	return grilla.create(n, "/nonogram", url.Values{"puzzle": {fmt.Sprintf(`{"rows": [%[1]s], "cols": [%[1]s]}`, clues)}})
}

// largePages asks for 60 pages of 250×250 puzzles at once.
func largePages(b *testing.B, grilla *process) func() {
	rooms := largePuzzles(grilla, 30)
	return func() {
		wantServed(b, atOnce(60, func(i int) int { return grilla.get(b.Context(), rooms[i/2]) }), http.StatusOK)
	}
}

// unreadPages asks for 100 such pages without compression, and reads only their headers.
func unreadPages(b *testing.B, grilla *process) func() {
	rooms, clients := largePuzzles(grilla, 50), make([]*client, 100)
	for i := range clients {
		clients[i] = grilla.connect()
	}
	return func() {
		wantServed(b, atOnce(len(clients), func(i int) int {
			response, err := clients[i].open(http.MethodGet, rooms[i/2]+"?as.json", "") //nolint:bodyclose // with the connection
			if err != nil {
				return 0
			}
			return response.StatusCode
		}), http.StatusOK)
	}
}

// largeDownloads asks ten times at once for each costly thing that a large room offers.
func largeDownloads(b *testing.B, grilla *process) func() {
	puzzle, draft := largePuzzles(grilla, 1)[0], grilla.create(1, "/nonogram/drafts", url.Values{"width": {"250"}, "height": {"250"}})[0]
	_, plan := grilla.send(b.Context(), http.MethodPost, "/robots", formType, heavyPlan)
	_, drawing := grilla.send(b.Context(), http.MethodPost, "/retroscreen", formType, longScript+"&width=200&height=100")
	paths := []string{
		puzzle + "/print", puzzle + "/export/svg", puzzle + "/export/plunit", puzzle + "/qr.png", draft + "/print?solution", draft + "/export/non",
		plan, plan + "/state.json", plan + "/export/json", plan + "/robots/199",
		drawing, drawing + "/export/script", drawing + "/export/png", drawing + "/past?step=1",
	}
	return func() {
		for _, path := range paths {
			wantServed(b, atOnce(10, func(int) int { return grilla.get(b.Context(), path) }), http.StatusOK)
		}
	}
}

// largeUploads sends 10 MB of nonsense, eight times at once, to each form that reads a text.
func largeUploads(b *testing.B, grilla *process) func() {
	nonsense := strings.Repeat("1+2+3%0A", (10<<20)/8-10)
	return func() {
		for _, form := range [][2]string{
			{"/nonogram", "puzzle="}, {"/nonogram", "columns=1&rows="}, {"/nonogram/clues", "columns=1&rows="},
			{"/robots", "board="}, {"/robots", "plan="}, {"/robots/boards", "board="}, {"/robots/experiments", "dirt="},
			{"/retroscreen", "script="}, {"/retroscreen", "diagram="}, {"/classes", "links="},
		} {
			body := form[1] + nonsense
			counts := atOnce(8, func(int) int { return grilla.post(b.Context(), form[0], body) })
			if counts[http.StatusOK]+counts[http.StatusUnprocessableEntity] != 8 {
				b.Errorf("%s got %v", form, counts)
			}
		}
	}
}

// largeForks copies a drawing with a full log, 20 times at once.
func largeForks(b *testing.B, grilla *process) func() {
	room := grilla.create(1, "/retroscreen", nil)[0]
	for grilla.post(b.Context(), room+"/moves", longScript) == http.StatusSeeOther {
		continue
	}
	return func() {
		wantServed(b, atOnce(20, func(int) int { return grilla.post(b.Context(), room+"/fork", "") }), http.StatusSeeOther)
	}
}

// costlyMoves sends a batch of moves that each change a whole board to each of 60 large drafts at once.
func costlyMoves(b *testing.B, grilla *process) func() {
	drafts := grilla.create(60, "/nonogram/drafts", url.Values{"width": {"250"}, "height": {"250"}})
	batch := url.Values{"batch": slices.Repeat([]string{"move=invert"}, 10)}.Encode()
	return func() {
		wantServed(b, atOnce(len(drafts), func(i int) int { return grilla.post(b.Context(), drafts[i]+"/moves", batch) }), http.StatusSeeOther)
	}
}
