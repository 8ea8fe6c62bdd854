package puzzleeditor

import (
	"encoding/json"
	"maps"
	"strings"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/room"
)

// An Edit sets the credits but for those that its sender left alone, which somebody else may have changed meanwhile.
type Edit struct {
	To   Credits
	Left struct{ Title, Author, Licence, Secret bool }
}

// Onto returns the credits after the edit.
func (e Edit) Onto(c Credits) Credits {
	if !e.Left.Title {
		c.Title = e.To.Title
	}
	if !e.Left.Author {
		c.Author = e.To.Author
	}
	if !e.Left.Licence {
		c.Licence = e.To.Licence
	}
	if !e.Left.Secret {
		c.Secret = e.To.Secret
	}
	return c
}

// texts returns the credits that are text, by their names in JSON.
func (c Credits) texts() map[string]string {
	return map[string]string{"title": c.Title, "author": c.Author, "licence": c.Licence}
}

// Load works out the one step that takes a file's picture, and those credits that the file has.
func (g *Game) Load(picture nonogram.Picture, credits Credits) (room.Outcome, error) {
	changed, own := credits.texts(), g.Credits.texts()
	maps.DeleteFunc(changed, func(name, text string) bool { return text == "" || text == own[name] })
	if len(changed) == 0 {
		return g.Replace(picture), nil
	}
	text, err := json.Marshal(changed)
	return room.Outcome{Event: "picture " + pack(picture) + " " + string(text)}, err
}

// cutCredits parts an event "picture" from its JSON, if it has any.
func cutCredits(picture string) (packed, credits string) {
	if i := strings.IndexByte(picture, '{'); i > 0 {
		return picture[:i-1], picture[i:]
	}
	return picture, ""
}

// inverse returns what takes an event "picture" back.
func (g *Game) inverse(picture string) string {
	var changed map[string]string
	if _, credits := cutCredits(picture); credits == "" || json.Unmarshal([]byte(credits), &changed) != nil {
		return pack(g.Drawing())
	}
	for name := range changed {
		changed[name] = g.Credits.texts()[name]
	}
	text, _ := json.Marshal(changed) // a map of strings always can be
	return pack(g.Drawing()) + " " + string(text)
}
