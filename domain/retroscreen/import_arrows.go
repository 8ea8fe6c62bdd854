package retroscreen

import (
	"image"
	"slices"
	"strings"
)

// sighting is what looks like an arrow between two boxes of a sheet.
type sighting struct {
	from, to int
	words    string
	styles   []string // that have its head
}

func (s sheet) sightings(boxes []image.Rectangle) (seen []sighting) {
	for y, row := range s.rows {
		for x, r := range row {
			side, names := slices.Index(styles[ascii].heads, r), styleNames()[:light]
			if side < 0 {
				side, names = slices.Index(styles[light].heads, r), styleNames()[light:]
			}
			if side < 0 || len(seen) == len(symbolOrder) {
				continue
			}
			head, heading := image.Pt(x, y), sides[side]
			if to := boxAt(head.Add(heading.step()), heading, boxes); to >= 0 {
				if from, words := s.arrowFrom(head, heading, boxes); from >= 0 {
					seen = append(seen, sighting{from, to, words, names})
				}
			}
		}
	}
	return seen
}

// arrowFrom follows a line back from a head until it leaves one of the boxes, and returns
// that box, or -1, with any words that the line runs through.
func (s sheet) arrowFrom(head image.Point, heading joins, boxes []image.Rectangle) (box int, words string) {
	var label []rune
	back := heading.reversed()
	for p, steps := head.Add(back.step()), 0; p.In(s.bounds()) && steps < 2*(MaxWidth+MaxHeight); p, steps = p.Add(back.step()), steps+1 {
		if box := boxAt(p, back, boxes); box >= 0 && s.joins(p, (arrowhead-1)&^back.bothWays()) && !s.joins(p.Add(back.step()), back.bothWays()) {
			return box, strings.TrimSpace(string(label))
		}
		switch line := s.lines[p.Y][p.X]; {
		case line == 0 && back == left:
			label = slices.Insert(label, 0, s.at(p))
		case line == 0 && back == right:
			label = append(label, s.at(p))
		case line == 0:
			return -1, ""
		case !s.joins(p.Add(back.step()), back.reversed()) && line != back.bothWays():
			for _, turn := range sides {
				if turn&back.bothWays() == 0 && line&turn != 0 && s.joins(p.Add(turn.step()), turn.reversed()) {
					back = turn
					break
				}
			}
		}
	}
	return -1, ""
}

// boxAt returns the smallest box that a step in a direction enters at p, or -1.
func boxAt(p image.Point, direction joins, boxes []image.Rectangle) int {
	for i, box := range slices.Backward(boxes) {
		if p.In(box) && !p.Sub(direction.step()).In(box) {
			return i
		}
	}
	return -1
}

// writeArrows draws each arrow between two boxes that comes out as it is on the sheet.
// An arrow's route depends on those before it, so the ones that did not get a second try.
func (t *tracing) writeArrows(boxes []image.Rectangle, symbols []string) {
	seen := t.source.sightings(boxes)
	for range 2 {
		seen = slices.DeleteFunc(seen, func(a sighting) bool {
			drawn := t.branch()
			symbol := drawn.write("arrow", autoSymbol, symbols[a.from], symbols[a.to], escaper.Replace(a.words))
			return slices.ContainsFunc(a.styles, func(name string) bool {
				styled := drawn.branch()
				if name != styles[ascii].name {
					styled.write("style", symbol, name)
				}
				return t.adopt(styled)
			})
		})
	}
	tries := len(symbolOrder)
	for _, run := range t.missing() {
		i := slices.IndexFunc(t.figures, func(f *Figure) bool {
			return t.traced(f) && f.words == "" && f.touches(run.area.Add(t.at).Inset(-margin))
		})
		if i >= 0 && tries > 0 {
			labelled := t.branch()
			labelled.write("label", t.figures[i].Symbol(), escaper.Replace(string(run.text)))
			t.adopt(labelled)
			tries--
		}
	}
}

// branch returns a tracing in which to try commands out.
func (t *tracing) branch() *tracing {
	return &tracing{t.Screen.edit(), t.source, t.at, slices.Clip(t.script), t.err}
}

// adopt goes on from a branch, if its arrows are those of the sheet.
func (t *tracing) adopt(branch *tracing) bool {
	ok := branch.err == nil && !slices.ContainsFunc(branch.figures, func(f *Figure) bool { return branch.traced(f) && !branch.matches(f) })
	if ok {
		*t = *branch
	}
	return ok
}

// traced reports whether a figure is an arrow between boxes of the sheet.
func (t *tracing) traced(f *Figure) bool {
	return f.attached() && t.inView(f.from).In(t.source.bounds().Add(t.at))
}

// matches reports whether an arrow shows what the sheet does, but where another line crosses it.
func (t *tracing) matches(arrow *Figure) bool {
	for piece := range arrow.Pieces() {
		for y := piece.Min.Y; y < piece.Max.Y; y++ {
			for x := piece.Min.X; x < piece.Max.X; x++ {
				g, p := arrow.glyphAt(image.Pt(x, y)), image.Pt(x, y).Sub(t.at)
				crossed := g.joins != 0 && g.joins == g.joins.bothWays() && t.source.joins(p, (arrowhead-1)&^g.joins)
				if g.char != t.source.at(p) && !crossed {
					return false
				}
			}
		}
	}
	return true
}
