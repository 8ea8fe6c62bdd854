// Package locale tells a [domain.Message] in English or Spanish.
//
// The catalogue is messages/AREA.LANGUAGE.toml, and every key in a file starts
// with its area. An argument named Count chooses between a message's "one" and
// "other" forms, one named Date is told as "9 Mar 2026", and {{.Cause}} is the
// message's cause, already told. In an argument whose name starts with Colour or Clue,
// a colour's name in braces is told too.
package locale

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
	"golang.org/x/text/language"

	"github.com/grilla/grilla/domain"
)

// Language is a language that Grilla speaks, as its BCP 47 tag.
type Language string

// The languages of the catalogue.
const (
	English Language = "en"
	Spanish Language = "es"
)

// maxEntries is more languages than anybody lists.
const maxEntries = 20

var (
	languages = []Language{English, Spanish}
	matcher   = language.NewMatcher([]language.Tag{language.English, language.Spanish})
)

//go:embed messages/*.toml
var files embed.FS

// An argument that a stored message lacks is told as nothing.
var templates = &template.TextParser{Option: "missingkey=zero"}

// The catalogue loads on first use, so a command that has nothing to say starts faster.
var (
	english = sync.OnceValue(English.load)
	spanish = sync.OnceValue(Spanish.load)
)

func (l Language) load() *i18n.Localizer {
	bundle := i18n.NewBundle(language.MustParse(string(l)))
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
	paths, _ := fs.Glob(files, "messages/*."+string(l)+".toml") // the pattern is valid
	for _, path := range paths {
		if _, err := bundle.LoadMessageFileFS(files, path); err != nil {
			panic(fmt.Sprintf("locale: the embedded catalogue is broken: %v", err))
		}
	}
	return i18n.NewLocalizer(bundle)
}

// Match returns the best language for an Accept-Language header, or for a
// POSIX locale name such as es_AR.UTF-8. It falls back on English.
func Match(preference string) Language {
	if end := strings.IndexAny(preference, ".@"); end >= 0 && !strings.Contains(preference, ";") {
		preference = preference[:end]
	}
	// After the whole header come its entries, so that a malformed one does not void the rest.
	_, best := language.MatchStrings(matcher, append([]string{preference}, strings.SplitN(preference, ",", maxEntries)...)...)
	return languages[best]
}

// T tells the message that [domain.Say] builds from the same arguments.
func (l Language) T(key string, pairs ...any) string { return l.Tell(domain.Say(key, pairs...)) }

// Tell returns the message as plain text. A key that the catalogue lacks comes
// out as [domain.Message.String] writes it.
func (l Language) Tell(m domain.Message) string {
	catalogue := english
	if l == Spanish {
		catalogue = spanish
	}
	if date, ok := m.Args["Date"]; ok {
		m.Args = maps.Clone(m.Args)
		m.Args["Date"] = l.date(date)
	}
	m.Args = l.tellColours(m.Args)
	config := i18n.LocalizeConfig{MessageID: m.Key, TemplateData: m.Args, TemplateParser: templates}
	if m.Cause != nil {
		args := map[string]string{"Cause": l.Tell(*m.Cause)}
		maps.Copy(args, m.Args)
		config.TemplateData = args
	}
	if m.Args["Count"] == "1" { // in both languages, any other count takes the "other" form
		config.PluralCount = 1
	}
	// Localize reports a missing plural form as an error beside the "other" form, which serves.
	if told, _ := catalogue().Localize(&config); told != "" {
		return told
	}
	return m.String()
}

// date tells a day that is written as [time.DateOnly], and leaves any other text as it is.
func (l Language) date(text string) string {
	day, err := time.Parse(time.DateOnly, text)
	if err != nil {
		return text
	}
	return fmt.Sprintf("%d %.3s %d", day.Day(), l.T("daily.month_"+strconv.Itoa(int(day.Month()))), day.Year())
}

// Explain tells the reason of a refusal, and the plain text of any other error.
func (l Language) Explain(err error) string {
	if reason, ok := domain.Reason(err); ok {
		return l.Tell(reason)
	}
	return err.Error()
}
