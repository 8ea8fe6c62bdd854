package boardeditor

import (
	"embed"
	"strings"
	"sync"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
)

//go:embed samples/*.txt
var sampleFiles embed.FS

// Sample is a built-in board.
type Sample struct {
	Name  string
	Board robots.Board
}

// Samples returns the built-in boards, smallest first.
var Samples = sync.OnceValue(func() (samples []Sample) {
	for _, name := range []string{"corridor", "apartment", "maze", "warehouse", "crowd"} {
		text, missing := sampleFiles.ReadFile("samples/" + name + ".txt")
		board, broken := robots.Read(text)
		if missing != nil || broken != nil {
			panic("floorplan: the embedded sample " + name + " cannot be read")
		}
		samples = append(samples, Sample{name, board})
	}
	return samples
})

// SampleNamed returns a built-in board.
func SampleNamed(name string) (robots.Board, error) {
	var names []string
	for _, sample := range Samples() {
		if sample.Name == name {
			return sample.Board, nil
		}
		names = append(names, sample.Name)
	}
	return robots.Board{}, domain.Refuse("floorplan.unknown_sample", "Name", name, "Names", strings.Join(names, ", "))
}
