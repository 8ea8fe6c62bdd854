package format

import (
	"fmt"
	"html"
	"strings"
)

func writeSVG(p solved) string {
	s := layOut(p.Puzzle)
	var b strings.Builder
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">`+"\n", s.size.X, s.size.Y)
	fmt.Fprintf(&b, "<title>%s</title>\n", html.EscapeString(strings.TrimSpace(fmt.Sprintf("%s %d×%d", p.Title, p.Width(), p.Height()))))
	fmt.Fprintf(&b, `<rect width="%d" height="%d" fill="%s"/>`+"\n", s.size.X, s.size.Y, s.palette[paper])
	for _, box := range s.boxes {
		fmt.Fprintf(&b, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`+"\n", box.Min.X, box.Min.Y, box.Dx(), box.Dy(), s.palette[box.tone])
	}
	for _, cross := range s.crosses {
		fmt.Fprintf(&b, `<path d="M%d %dl%d %[3]dm0 -%[3]dl-%[3]d %[3]d" stroke="%s" stroke-width="%d"/>`+"\n",
			cross.Min.X, cross.Min.Y, cross.Dx(), s.palette[faintInk], s.stroke())
	}
	for _, l := range s.labels {
		fmt.Fprintf(&b, `<text x="%d" y="%d" font-size="%d" fill="%s">%s</text>`+"\n", l.at.X, l.at.Y, l.size, s.palette[l.tone], html.EscapeString(l.text))
	}
	return b.String() + "</svg>\n"
}
