package retroscreen

import (
	"image"
	"slices"
	"strings"
)

// titleInset is where a title starts in the top edge, with its leading space: after the corner and one stroke.
const titleInset = 2

// Title returns the words in a box's top edge.
func (f *Figure) Title() string {
	text, _ := f.titleCells()
	return strings.TrimSpace(joined(text))
}

func (r *recipe) boxPatches() []patch {
	patches := []patch{{area: image.Rectangle{Max: r.size}, fill: glyph{char: " "}}}
	if r.ink != "" || r.gapped() {
		patches = append(patches, r.inked(r.outline())...)
	} else {
		far := r.size.Sub(image.Pt(1, 1))
		corners := []image.Point{{}, {X: far.X}, far, {Y: far.Y}}
		for i, corner := range corners {
			next := corners[(i+1)%4]
			patches = append(patches, patch{area: span(corner, next), fill: r.stroke(towards(corner, next))})
		}
		for i, corner := range corners {
			turn := towards(corner, corners[(i+1)%4]) | towards(corner, corners[(i+3)%4])
			patches = append(patches, patch{area: pixel(corner), fill: r.style.bend(turn)})
		}
	}
	title, _ := r.boxTitle()
	label, _ := r.boxLabel()
	return slices.Concat(patches, title, label)
}

// outline returns the cells of a box's outline in the order of its ink: the top row, the left wall, the right wall and the bottom row.
func (r *recipe) outline() (cells []stitch) {
	far := r.size.Sub(image.Pt(1, 1))
	row := func(y int, wall joins) {
		for x := range r.size.X {
			g := r.dash(right, x%2 == 0)
			switch x {
			case 0:
				g = r.style.bend(wall | right)
			case far.X:
				g = r.style.bend(wall | left)
			}
			cells = append(cells, stitch{at: image.Pt(x, y), glyph: g})
		}
	}
	row(0, down)
	for _, x := range []int{0, far.X} {
		for y := 1; y < far.Y; y++ {
			cells = append(cells, stitch{at: image.Pt(x, y), glyph: r.stroke(down)})
		}
	}
	row(far.Y, up)
	return cells
}

// resizedInk keeps the corners and the start of each edge, and goes on with an edge's pattern where it grows.
func (r *recipe) resizedInk(size image.Point) string {
	if r.ink == "" || size.X < 2 || size.Y < 2 || size.X+size.Y > maxPieces {
		return ""
	}
	rest, ink := cellsOf(r.ink), []string(nil)
	edge := func(old, length int) {
		cells := slices.Clone(rest[:min(old, length)])
		for i := len(cells); i < length; i++ {
			next := defaultInk
			if i > 0 && (cells[max(i-2, 0)] == " " && r.dashed || drawsLine(cells[max(i-2, 0)])) {
				next = cells[max(i-2, 0)]
			}
			cells = append(cells, next)
		}
		rest, ink = rest[old:], append(ink, cells...)
	}
	row := func() {
		edge(1, 1)
		edge(r.size.X-2, size.X-2)
		edge(1, 1)
	}
	row()
	edge(r.size.Y-2, size.Y-2)
	edge(r.size.Y-2, size.Y-2)
	row()
	if resized := joined(ink); len(cellsOf(resized)) == len(ink) { // else a wide character was halved
		return resized
	}
	return ""
}

// titleCells returns a title as it stands in the top edge, and its first column. One in quotes is
// as it was pasted: it has only the spaces that it shows, and each - that it starts with moves it along.
func (r *recipe) titleCells() (text []string, x int) {
	if exact, quoted := unquote(r.title); quoted {
		words := strings.TrimLeft(exact, "-")
		return cellsOf(words), 1 + len(exact) - len(words)
	}
	if r.title == "" {
		return nil, 0
	}
	return cellsOf(" " + r.title + " "), titleInset
}

// boxTitle lays the title out between the top corners, and reports whether all of it fits.
func (r *recipe) boxTitle() (title []patch, fits bool) {
	text, x := r.titleCells()
	if len(text) == 0 {
		return nil, true
	}
	edge := image.Rectangle{Min: image.Pt(1, 0), Max: image.Pt(r.size.X-1, 1)}
	if x+len(text) > edge.Max.X { // it gives up its place and its spaces before any letter
		text, _ = trimmed(text)
		x = max(min(x+1, edge.Max.X-len(text)), 1)
	}
	whole := patch{area: image.Rect(x, 0, x+len(text), 1), text: text}
	return clipPatches([]patch{whole}, edge), whole.area.In(edge)
}

// boxLabel lays a box's words out inside its outline, and reports whether all of them fit.
func (r *recipe) boxLabel() (label []patch, fits bool) {
	inside := image.Rectangle{Min: image.Pt(1, 1), Max: r.size.Sub(image.Pt(1, 1))}
	if r.words == "" || inside.Empty() {
		return nil, r.words == ""
	}
	rows := rowsOfWords(r.words)
	if r.aligned {
		label = textPatches(rows, r.labelAt)
	} else {
		rows = wrap(rows, inside.Dx())
		top := 1 + max(inside.Dy()-len(rows), 0)/2
		for y := range rows {
			label = append(label, textPatches(rows[y:y+1], image.Pt(1+(inside.Dx()-len(rows[y]))/2, top+y))...)
		}
	}
	fits = !slices.ContainsFunc(label, func(p patch) bool { return !p.area.In(inside) })
	return clipPatches(label, inside), fits
}

// cramped reports whether a box is too small to show its label or its title.
func (r *recipe) cramped() bool {
	if !r.is(walled) {
		return false
	}
	_, label := r.boxLabel()
	_, title := r.boxTitle()
	return !label || !title
}
