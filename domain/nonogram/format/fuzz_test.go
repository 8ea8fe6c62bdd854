package format_test

import (
	"path"
	"reflect"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram/format"
)

// FuzzRead reaches every reader: by a sample of its format, and by its extension, which makes it take any text.
func FuzzRead(f *testing.F) {
	for name, text := range samples {
		f.Add(path.Ext(name), []byte(text))
	}
	for _, c := range refusals {
		f.Add(path.Ext(c.name), []byte(c.text))
	}
	for _, c := range colourSamples {
		f.Add("", []byte(c.text))
	}
	for _, c := range colourRefusals {
		f.Add("", []byte(c.text))
	}
	for _, c := range programs {
		f.Add(".pl", []byte(c.text))
	}
	f.Add("", []byte(tournament(1)))
	f.Add("", []byte("P4 5 3\n\xb0\x00\xe0"))
	f.Fuzz(func(t *testing.T, name string, data []byte) {
		file, err := format.Read(name, data)
		if _, refused := domain.Reason(err); refused {
			return
		}
		if err != nil || len(file.Puzzles) == 0 {
			t.Fatalf("got %v and %v", file, err)
		}
		for _, p := range file.Puzzles {
			if err := p.Validate(); err != nil || p.Start.Height() != p.Height() {
				t.Fatalf("got %v: %v", p, err)
			}
		}
		for _, f := range keepStart {
			if file.Puzzles[0].Coloured() && !f.KeepsColours() {
				continue
			}
			export, err := format.Write(f, file.Puzzles[0], nil)
			if err != nil {
				t.Fatal(err)
			}
			if again := read(t, "", string(export.Data)).Puzzles[0]; !reflect.DeepEqual(uncredited(again), uncredited(file.Puzzles[0])) {
				t.Fatalf("%s: %v came back as %v", f, file.Puzzles[0], again)
			}
		}
	})
}

func FuzzPut(f *testing.F) {
	for goal := range goals {
		f.Add(goal)
	}
	f.Fuzz(func(t *testing.T, goal string) {
		answer, err := format.Put(goal)
		if _, refused := domain.Reason(err); !refused && (err != nil || !strings.HasSuffix(answer, ".")) {
			t.Fatalf("got %q and %v", answer, err)
		}
	})
}
