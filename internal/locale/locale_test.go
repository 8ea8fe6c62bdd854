package locale

import (
	"testing"

	"github.com/grilla/grilla/domain"
)

func TestMatch(t *testing.T) {
	for preference, want := range map[string]Language{
		"":                      English,
		"C.UTF-8":               English,
		"es":                    Spanish,
		"es_AR.UTF-8":           Spanish,
		"es_ES@euro":            Spanish,
		"es-419,es;q=0.9":       Spanish,
		"fr, es;q=0.8,en;q=0.5": Spanish,
		"es;q=0.2, en-GB;q=0.7": English,
		"xx-bad!, es":           Spanish,
		"de":                    English,
		";;;":                   English,
	} {
		if got := Match(preference); got != want {
			t.Errorf("Match(%q) = %s, want %s", preference, got, want)
		}
	}
}

func TestTell(t *testing.T) {
	overflow := domain.Say("nonogram.clue_overflows", "Cause", domain.Say("nonogram.column", "Number", 4), "Span", 7, "Length", 5)
	for _, test := range []struct {
		lang    Language
		message domain.Message
		want    string
	}{
		{English, overflow, "The clue of column 4 needs 7 cells, and the line has 5."},
		{Spanish, overflow, "La pista de la columna 4 necesita 7 celdas, y la línea tiene 5."},
		{Spanish, domain.Say("site.days_ago", "Count", 1), "hace un día"},
		{Spanish, domain.Say("site.days_ago", "Count", 1_000_000), "hace 1000000 días"},
		{English, domain.Say("nonogram.grid_height", "Count", 1, "Want", 2), "The grid has 1 row, but there are clues for 2."},
		{Spanish, domain.Say("robots.sweep.progress", "Done", 0, "Count", 1), "0 de 1 ejecución"},
		{English, domain.Say("cli.no_such_file", "File", "{{.File}}<b>"), "There is no file named {{.File}}<b>."},
		{English, domain.Message{Key: "no.such_key"}, "no.such_key"},
	} {
		if got := test.lang.Tell(test.message); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}

func BenchmarkTell(b *testing.B) {
	for _, m := range []domain.Message{domain.Say("format.empty"), domain.Say("nonogram.column", "Number", 4)} {
		b.Run(m.Key, func(b *testing.B) {
			for b.Loop() {
				English.Tell(m)
			}
		})
	}
}
