package load

import (
	"fmt"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/grilla/grilla/internal/room"
)

// BenchmarkOpenAnUndoneDraft times the state of a 250×250 draft whose "invert" was undone or redone 12,000
// times: first from its log alone, as after an upgrade, and then from the snapshot which that leaves.
func BenchmarkOpenAnUndoneDraft(b *testing.B) {
	file := sqliteFile(b)
	s := playSpecimen(b, file, script{"/nonogram/drafts", url.Values{"width": {"250"}, "height": {"250"}}, []string{"invert", "undo", "redo"}})
	s.section = "/nonogram"
	log := []room.Event{s.log[0]}
	for i := range 12_000 {
		log = append(log, room.Event{Version: int64(i + 2), At: s.log[0].At, Text: s.log[1+i%2].Text})
	}
	path, err := s.storeCopy(b, log)
	must(b, err)
	must(b, s.db.Close())

	figures := map[string]float64{}
	for _, unit := range []string{"log-ms", "snapshot-ms"} {
		grilla := serve(b, file)
		figures[unit] = milliseconds(timeGet(b, grilla.visitor(), path+"/state.json"))
		must(b, grilla.cmd.Process.Signal(os.Interrupt)) // a kill could lose the snapshot
		must(b, grilla.cmd.Wait())
	}
	report(b, figures)
}

// BenchmarkForksOfAHeavyDrawing gives the server's most memory over 76 forks of a 200×100 figure with 4,000 holes.
func BenchmarkForksOfAHeavyDrawing(b *testing.B) {
	grilla := serve(b, sqliteFile(b))
	path, c := grilla.create(1, "/retroscreen", url.Values{"width": {"200"}, "height": {"100"}})[0], grilla.visitor()
	script := []string{"new a 0 0 200 100"}
	for i := range 4000 {
		script = append(script, fmt.Sprintf("delete_rect %d %d 1 1", 2*(i%100), 2*(i/100)))
	}
	must(b, c.play(path, strings.Join(script[:3001], "\n")))
	for _, move := range script[3001:] { // each is a step that can be undone
		must(b, c.play(path, move))
	}
	var most float64
	for range 76 {
		grilla.create(1, path+"/fork", nil)
		most = max(most, grilla.resident())
	}
	report(b, map[string]float64{"MB": most / 1e6})
}
