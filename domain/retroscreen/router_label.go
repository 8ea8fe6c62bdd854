package retroscreen

import "image"

// spot is a place for an arrow's label.
type spot struct {
	at     image.Point
	price  int32 // for being less clearly the arrow's than another
	inline bool  // it stands in for a part of its stroke
}

// placeLabel returns where the arrow's label hides the least: in a stroke that is long enough, or else beside one.
func (r *router) placeLabel(way route) image.Point {
	rows := rowsOfWords(r.arrow.words)
	size := image.Pt(0, len(rows))
	for _, row := range rows {
		size.X = max(size.X, len(row))
	}
	if size.X == 0 {
		return image.Point{}
	}
	var strokes []image.Rectangle
	var around image.Rectangle
	for i := min(1, len(way.corners)-1); i < len(way.corners); i++ {
		strokes = append(strokes, span(way.corners[max(i-1, 0)], way.corners[i]))
		around = around.Union(strokes[len(strokes)-1])
	}
	screen := r.screen.bounds()
	reach := size.Add(image.Pt(margin+1, margin+1))
	f := r.survey(image.Rectangle{Min: around.Min.Sub(reach), Max: around.Max.Add(reach)}.Intersect(screen))

	var best image.Point
	lowest := int32(unreached)
	for i, stroke := range strokes {
		if stroke = stroke.Intersect(screen); stroke.Empty() {
			continue
		}
		for _, s := range spotsBy(stroke, size) {
			at := image.Pt(max(min(s.at.X, screen.Max.X-size.X), 0), max(min(s.at.Y, screen.Max.Y-size.Y), 0))
			label := image.Rectangle{Min: at, Max: at.Add(size)}.Intersect(screen)
			price := s.price + f.hides(label) - int32(stroke.Dx()+2*stroke.Dy())/4
			for j, own := range strokes {
				if label.Overlaps(own) && (j != i || !s.inline || at != s.at) {
					price += blockedPrice
				}
			}
			if way.corners[len(way.corners)-1].In(label) {
				price += headPrice
			}
			if price < lowest {
				best, lowest = at, price
			}
			r.work += 1 + label.Dx()*label.Dy()/pixelsPerWork
		}
	}
	return best
}

// hides prices the pixels that a label would cover, and a little those that it would run into.
func (f *field) hides(label image.Rectangle) (price int32) {
	padded := image.Rect(label.Min.X-1, label.Min.Y, label.Max.X+1, label.Max.Y).Intersect(f.area)
	for y := padded.Min.Y; y < padded.Max.Y; y++ {
		for x := padded.Min.X; x < padded.Max.X; x++ {
			switch p := image.Pt(x, y); {
			case !f.taken(p):
			case p.In(label):
				price += blockedPrice
			default:
				price += crossingPrice
			}
		}
	}
	return price
}

// spotsBy returns the places for a label in and around a stroke: at its middle, and a quarter from each end.
func spotsBy(stroke image.Rectangle, size image.Point) (spots []spot) {
	for i, quarters := range []int{2, 1, 3} {
		aside := int32(2 * min(i, 1))
		at := stroke.Min.Add(stroke.Size().Sub(size).Mul(quarters).Div(4))
		if stroke.Dy() > 1 {
			spots = append(spots, spot{at: image.Pt(stroke.Min.X+margin, at.Y), price: aside + 3}, spot{at: image.Pt(stroke.Max.X-margin-size.X, at.Y), price: aside + 4})
			if at.Y > stroke.Min.Y && at.Y+size.Y < stroke.Max.Y {
				spots = append(spots, spot{image.Pt(stroke.Min.X-(size.X-1)/2, at.Y), aside + 6, true})
			}
			continue
		}
		if size.Y == 1 && at.X > stroke.Min.X && at.X+size.X < stroke.Max.X-1 {
			spots = append(spots, spot{at, aside, true})
		}
		for gap := range margin + 1 {
			price := aside + 8 + 8*int32(gap)
			spots = append(spots, spot{at: image.Pt(at.X, stroke.Min.Y-gap-size.Y), price: price}, spot{at: image.Pt(at.X, stroke.Max.Y+gap), price: price + 1})
		}
	}
	return spots
}
