package format

import (
	"regexp"
	"strings"

	"github.com/grilla/grilla/domain"
)

var (
	savedGame = regexp.MustCompile(`(?i)^(?:(SAVEFILE *:\d+:)|pzprv3)`)
	// A line of Tatham's saved games is a key, the length of its value, and the value.
	savedField = regexp.MustCompile(`^(\w+)\s*:\d+:(.*)`)
)

func sniffSavedGame(doc document) bool { return savedGame.MatchString(doc.first().text) }

// readSavedGame reads the puzzle of a game that Tatham's Pattern has saved, and names one of puzz.link's.
func readSavedGame(doc document, c *collection) error {
	if savedGame.FindStringSubmatch(doc.first().text)[1] == "" {
		return domain.Refuse("format.saved_puzzlink")
	}
	fields := map[string]line{}
	for _, l := range doc.lines {
		if field := savedField.FindStringSubmatch(l.text); field != nil {
			fields[strings.ToUpper(field[1])] = line{text: field[2], number: l.number}
		}
	}
	game, size, clues := fields["GAME"], fields["CPARAMS"], fields["DESC"]
	switch {
	case game.filled() && !strings.EqualFold(game.text, "Pattern"):
		return domain.Refuse("format.saved_other_game", "Found", excerpt(game.text))
	case !size.filled() || !clues.filled():
		return domain.Refuse("format.cut_short")
	case fields["MOVE"].filled() || fields["SOLVE"].filled():
		c.notice(domain.Say("format.saved_moves"))
	}
	p, err := parseTatham(line{text: size.text + ":" + clues.text})
	if err != nil {
		return clues.refuse(*reason(err).Cause) // its place is in the game ID, which the file does not hold
	}
	return c.add(p, nil)
}
