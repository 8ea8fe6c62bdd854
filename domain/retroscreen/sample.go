package retroscreen

import (
	"embed"
	"fmt"
	"strings"

	"github.com/grilla/grilla/domain"
)

//go:embed samples/*.txt
var sampleFiles embed.FS

// Sample is a drawing to start from.
type Sample struct {
	Name   string
	Lesson bool // it shows one command on two small figures, and is not a picture
}

// Samples returns the built-in drawings: the lessons, then the pictures.
func Samples() []Sample {
	return []Sample{
		{"new", true}, {"delete", true}, {"move", true}, {"combine", true}, {"delete_rect", true},
		{"lighthouse", false}, {"skyline", false}, {"rocket", false}, {"sailboat", false},
		{"webapp", false}, {"flowchart", false},
	}
}

// Title returns what a person calls the sample.
func (s Sample) Title() domain.Message { return domain.Say("retroscreen.sample_" + s.Name) }

// Drawing returns a new copy of one of the [Samples], with each command as a step of its own.
func (s Sample) Drawing() (*Drawing, error) { return s.DrawingIn("en") }

// DrawingIn is [Sample.Drawing] with the words in a language such as "es", or else in English.
func (s Sample) DrawingIn(language string) (*Drawing, error) {
	script, err := sampleFiles.ReadFile("samples/" + s.Name + "." + language + ".txt")
	if err != nil {
		script, err = sampleFiles.ReadFile("samples/" + s.Name + ".txt")
	}
	if err != nil {
		return nil, domain.Refuse("retroscreen.unknown_sample", "Word", excerpt(s.Name))
	}
	width, height, _ := ScriptSize(string(script))
	d, err := New(width, height)
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(string(script)) {
		if _, err := d.Play(line); err != nil {
			return nil, fmt.Errorf("sample %s: %w", s.Name, err)
		}
	}
	return d, nil
}
