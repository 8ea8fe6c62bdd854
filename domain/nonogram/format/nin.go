package format

import (
	"fmt"

	"github.com/grilla/grilla/domain"
)

func sniffNin(doc document) bool {
	size, ok := doc.body()[0].sizes(2)
	// With far more lines than it calls for, the first is a clue.
	return ok && !sniffMK(doc) && countFilled(doc.body()[1:])/2 <= size[0]+size[1]
}

// readNin reads "W H", the rows, and the columns.
func readNin(doc document, c *collection) error {
	header, rest := doc.body()[0], doc.body()[1:]
	size, ok := header.sizes(2)
	if !ok {
		return header.refuse(domain.Say("format.nin_header"))
	}
	width, height := size[0], size[1]
	if err := header.checkSize(width, height); err != nil {
		return err
	}
	clues, err := block{header, rest, width + height, "format.clue_count"}.clues()
	if err != nil {
		return err
	}
	p, swapped := divide(clues, width, height)
	if swapped {
		c.notice(domain.Say("format.columns_first"))
	}
	return c.add(p, nil)
}

func writeNin(p solved) string {
	return fmt.Sprintf("%d %d\n%s%s", p.Width(), p.Height(), clueLines(p.Rows), clueLines(p.Cols))
}
