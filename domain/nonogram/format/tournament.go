package format

import (
	"regexp"
	"strings"

	"github.com/grilla/grilla/domain/nonogram"
)

// tournamentSide is the size of every puzzle of the TAAI and ICGA tournaments.
const tournamentSide = 25

var tournamentHeading = regexp.MustCompile(`^\$\s*\d+$`)

func sniffTournament(doc document) bool { return tournamentHeading.MatchString(doc.body()[0].text) }

// readTournament reads, for each puzzle, "$n", the columns, and the rows.
func readTournament(doc document, c *collection) error {
	for lines := range split(doc.body(), func(l line) bool { return strings.HasPrefix(l.text, "$") }) {
		if err := c.add(parseTournament(lines[0], lines[1:])); err != nil {
			return err
		}
	}
	return nil
}

func parseTournament(heading line, lines []line) (nonogram.Puzzle, error) {
	clues, err := block{heading, lines, 2 * tournamentSide, "format.clue_count"}.clues()
	if err != nil {
		return nonogram.Puzzle{}, err
	}
	return nonogram.Puzzle{Cols: clues[:tournamentSide:tournamentSide], Rows: clues[tournamentSide:]}, nil
}
