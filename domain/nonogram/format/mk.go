package format

import (
	"fmt"
	"slices"

	"github.com/grilla/grilla/domain"
)

func sniffMK(doc document) bool {
	_, ok := doc.body()[0].sizes(2)
	return ok && slices.ContainsFunc(doc.body(), line.comment)
}

// readMK reads "H W", the rows, "#", and the columns.
func readMK(doc document, c *collection) error {
	header, rest := doc.body()[0], doc.body()[1:]
	size, ok := header.sizes(2)
	divider := slices.IndexFunc(rest, line.comment)
	if !ok || divider < 0 {
		return header.refuse(domain.Say("format.mk_layout"))
	}
	height, width := size[0], size[1]
	if err := header.checkSize(width, height); err != nil {
		return err
	}
	return c.add(parseBlocks(rowBlock(header, rest[:divider], height), columnBlock(rest[divider], rest[divider+1:], width)))
}

func writeMK(p solved) string {
	return fmt.Sprintf("%d %d\n%s#\n%s", p.Height(), p.Width(), clueLines(p.Rows), clueLines(p.Cols))
}
