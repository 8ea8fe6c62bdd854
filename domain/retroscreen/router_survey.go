package retroscreen

import (
	"image"
	"slices"
)

// What a way pays to avoid, beside its length and its bends.
const (
	besidePrice    = 2    // for each pixel in the margin of a figure, or next to a line or a label
	offMiddlePrice = 2    // for each pixel from the middle of a side to where it starts or ends
	crossingPrice  = 6    // for crossing a line
	cornerPrice    = 16   // for starting or ending at a figure's corner
	crowdedPrice   = 20   // the most that a straight way pays for what it passes
	otherSidePrice = 20   // for starting or ending at a side that does not face the other end
	takenPrice     = 60   // for each pixel that runs along a line. From here up, a pixel is not free
	blockedPrice   = 120  // for each pixel of a figure or a bend
	sharedEndPrice = 500  // for starting or ending on a pixel that is not free
	wordPrice      = 2000 // for each pixel of some words
	headPrice      = 5000 // for another connector's head
)

const (
	// margin is how many columns a way would rather keep from a figure. It keeps half as many rows.
	margin = 2
	// pixelsPerWork is how many pixels of a field are swept in the time that reading a piece takes.
	pixelsPerWork = 4
)

// survey prices an area by what is drawn in it.
func (r *router) survey(area image.Rectangle) *field {
	f, pixels := newField(area), area.Dx()*area.Dy()
	inSequence := r.screen.inSequence(r.arrow)
	for _, g := range r.screen.figures {
		bounds := g.Bounds()
		if !bounds.Inset(-margin).Overlaps(area) || g.symbol == r.arrow.symbol || r.ignored[g.symbol] >= pulled {
			continue
		}
		isEnd := r.arrow.follows(g.symbol)
		holdsEnd := slices.ContainsFunc(r.ends[:], func(t terminal) bool { return t.figure != g && t.area.In(bounds) })
		switch {
		case g.is(connector), g.is(walled) && (holdsEnd || inSequence):
			pixels += f.chargeLines(g, slices.Contains(r.friends, g), r.headAt)
		case holdsEnd: // a background
		case isEnd || g.is(worded):
			pixels += f.charge(bounds, blockedPrice, blockedPrice)
			pixels += f.charge(image.Rect(bounds.Min.X-margin, bounds.Min.Y-margin/2, bounds.Max.X+margin, bounds.Max.Y+margin/2), besidePrice, besidePrice)
			pixels += f.charge(bounds.Inset(-1), 0, besidePrice)
		default:
			for piece := range g.Pieces() {
				pixels += pixelsPerWork + f.charge(piece, blockedPrice, blockedPrice)
			}
		}
		pixels += f.chargeWords(g)
	}
	r.work += pixels/pixelsPerWork + len(r.screen.figures)
	return f
}

// chargeLines prices a connector, or a box that has to be entered: its lines may be crossed, but not followed unless it is a friend.
func (f *field) chargeLines(g *Figure, isFriend bool, sharedHead image.Point) (pixels int) {
	way := g.Way()
	if g.is(walled) {
		box := g.Bounds()
		far := box.Max.Sub(image.Pt(1, 1))
		way = []image.Point{box.Min, {X: far.X, Y: box.Min.Y}, far, {X: box.Min.X, Y: far.Y}, box.Min, box.Min}
	}
	for end := range 2 {
		if g.hasHead(end) && (!isFriend || g.tip(end) != sharedHead) {
			pixels += f.charge(pixel(g.tip(end)), headPrice, headPrice)
		}
	}
	if isFriend {
		return pixels
	}
	for i, line := range strokesOf(way) {
		if line.Dy() == 1 {
			pixels += f.charge(line, takenPrice, crossingPrice) + f.charge(image.Rect(line.Min.X, line.Min.Y-1, line.Max.X, line.Max.Y+1), besidePrice/2, 0)
		} else {
			pixels += f.charge(line, crossingPrice, takenPrice) + f.charge(image.Rect(line.Min.X-1, line.Min.Y, line.Max.X+1, line.Max.Y), 0, besidePrice)
		}
		if i > 0 {
			pixels += f.charge(pixel(way[i]), blockedPrice, blockedPrice) + f.chargeAround(way[i])
		}
	}
	return pixels
}

// chargeAround makes it dear to bend next to another's bend, where a reader would see a fork. Both axes are paid for in a bend.
func (f *field) chargeAround(bend image.Point) (pixels int) {
	for _, side := range sides {
		pixels += f.charge(pixel(bend.Add(side.step())), crossingPrice, crossingPrice)
	}
	return pixels
}

// chargeWords prices a figure's words, and a little the pixels around a connector's, so that no line comes between the two.
func (f *field) chargeWords(g *Figure) (pixels int) {
	for _, p := range g.patches {
		if area := p.area.Add(g.at); p.text != nil {
			pixels += f.charge(area, wordPrice, wordPrice) + f.charge(image.Rect(area.Min.X-1, area.Min.Y, area.Max.X+1, area.Max.Y), 0, takenPrice/2)
			if g.is(connector) {
				pixels += f.charge(area.Inset(-1), 1, 0)
			}
		}
	}
	return pixels
}
