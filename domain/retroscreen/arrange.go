package retroscreen

import (
	"image"
	"slices"
	"strings"
)

// These are the commands that move or resize other figures along with their own.

const (
	// labelPadding is the columns of a box that are not its label's: two walls, and a space inside each.
	labelPadding = 4
	// widestLabel is the longest row of a label that a box widens for. It wraps a longer one.
	widestLabel = 40
)

// keptGap is the room that a growing box leaves to a neighbour, if there was as much: enough for an arrow.
var keptGap = image.Pt(4, 2)

func (e *edit) carry(c call) error {
	var named []*Figure
	for _, r := range slices.Concat(c.ends[:1], c.others) {
		depth, err := e.find(r.name)
		if err != nil {
			return err
		}
		if f := e.figures[depth]; f.attached() && len(named) > 0 { // its end at a point goes along
			e.carried = append(e.carried, f.Bounds())
		} else if !slices.Contains(named, f) {
			named = append(named, f)
		}
	}
	e.carriedBy = c.point(0)
	for _, f := range e.loadOf(named) {
		if f.is(walled) {
			e.carried = append(e.carried, f.Bounds())
		}
		if f.is(worded) && f.Bounds().In(e.bounds()) { // or the screen's edge would cut its words
			e.growScreen(f.Bounds().Add(e.carriedBy))
		}
		if err := e.then("move", f.symbol, c.point(0)); err != nil {
			return err
		}
	}
	return nil
}

// loadOf returns some figures, all that lies inside the boxes among them or shares their walls, and so on. Connectors that follow figures need no carrying.
func (s Screen) loadOf(named []*Figure) []*Figure {
	load, rest := slices.Clone(named), slices.DeleteFunc(s.Figures(), func(f *Figure) bool { return slices.Contains(named, f) || f.attached() })
	for i := 0; i < len(load); i++ {
		if box := load[i].Bounds(); load[i].is(walled) {
			rest = slices.DeleteFunc(rest, func(f *Figure) bool {
				shared := f.Bounds().Intersect(box)
				sharesWall := f.is(walled) && min(shared.Dx(), shared.Dy()) == 1 && max(shared.Dx(), shared.Dy()) > 1 && !box.In(f.Bounds())
				if !f.Bounds().In(box) && !sharesWall && !s.isPartOf(f, load[i]) {
					return false
				}
				load = append(load, f)
				return true
			})
		}
	}
	return load
}

// widestBar is the width of the widest box that is taken for an activation bar on a lifeline.
const widestBar = 5

// isPartOf reports whether a figure outside a box goes with it: a pasted bit of its right wall that
// is out of line, an activation bar on its lifeline, or the box that repeats it at the lifeline's other end.
func (s Screen) isPartOf(part, box *Figure) bool {
	if !part.is(walled) {
		isWall := part.words != "" && strings.Trim(unescaper.Replace(part.words), "|│┃║ \n") == ""
		return isWall && part.Bounds().In(box.Bounds().Add(image.Pt(margin, 0)))
	}
	isBar, isTwin := part.words == "" && part.size.X <= widestBar, part.words != "" && part.words == box.words
	return (isBar || isTwin) && slices.ContainsFunc(s.figures, func(f *Figure) bool {
		return f.follows(box.symbol) && hangs(f) && (isBar && crosses(f.Way(), part.Bounds()) || isTwin && f.follows(part.symbol) && s.hasMessages(f))
	})
}

// fit makes a box large enough for its words, and the screen large enough for the figure.
func (e *edit) fit(c call) error {
	f := e.figure(c.symbol())
	if f.is(walled) {
		if err := e.enlarge(f, e.sizeFor(f)); err != nil {
			return err
		}
	}
	e.growScreen(e.figure(c.symbol()).Bounds())
	return nil
}

func (e *edit) fitTitle(c call) error {
	if _, fits := e.figure(c.symbol()).boxTitle(); fits {
		return nil
	}
	return e.fit(c)
}

// sizeFor returns the size that a box needs. It widens into the room that it has, and wraps its label if that is too little.
func (s Screen) sizeFor(f *Figure) image.Point {
	size, rows := f.size, rowsOfWords(f.words)
	if title, x := f.titleCells(); len(title) > 0 && x+len(title) >= size.X {
		size.X = x + len(title) + titleInset
	}
	need := sizeOf(rows)
	if f.aligned {
		far := f.labelAt.Add(need)
		if far.X >= size.X {
			size.X = far.X + labelPadding/2
		}
		return image.Pt(size.X, max(size.Y, far.Y+1))
	}
	longest := 0
	for word := range strings.FieldsSeq(unescaper.Replace(f.words)) {
		longest = max(longest, min(len(cellsOf(word)), widestLabel))
	}
	if _, fits := f.boxLabel(); !fits || longest > size.X-2 {
		room := s.roomRightOf(f)
		size.X = max(size.X, longest+2, min(min(need.X, widestLabel)+labelPadding, room))
		if size.X > f.size.X {
			size.X = max(size.X, longest+labelPadding)
		}
		size.Y = max(size.Y, len(wrap(rows, max(size.X-2, 1)))+2)
	}
	return size
}

// roomRightOf returns how wide a box can be before it nears a neighbour, its container's wall or the screen's edge.
func (s Screen) roomRightOf(f *Figure) int {
	box, edge := f.Bounds(), s.width
	for _, g := range s.figures {
		switch other := g.Bounds(); {
		case g == f || g.is(connector) || other.Min.Y >= box.Max.Y || other.Max.Y <= box.Min.Y:
		case box.In(other) && g.is(walled):
			edge = min(edge, other.Max.X-margin)
		case other.Min.X >= box.Max.X-1:
			edge = min(edge, other.Min.X-keptGap.X)
		}
	}
	return edge - box.Min.X
}

// enlarge resizes a box. Where it would meet a neighbour or its container's wall, it first
// pushes the one, with all that is in line with it, or enlarges the other.
func (e *edit) enlarge(f *Figure, size image.Point) error {
	if size == f.size || !size.In(image.Rect(1, 1, MaxWidth+1, MaxHeight+1)) {
		return nil
	}
	for _, by := range []image.Point{{X: size.X - f.size.X}, {Y: size.Y - f.size.Y}} {
		if by == (image.Point{}) {
			continue
		}
		f = e.figure(f.symbol)
		moved, widened := e.displacedBy(f, by)
		var needed image.Rectangle
		for _, g := range slices.Concat(moved, widened) {
			needed = needed.Union(e.inView(g).Add(by))
		}
		if needed.Max.X > MaxWidth || needed.Max.Y > MaxHeight {
			return nil // it stays cramped, and a notice has said so
		}
		e.growScreen(needed)
		for _, g := range moved {
			if err := e.then("move", g.symbol, by); err != nil {
				return err
			}
		}
		for _, g := range widened {
			if err := e.then("resize", g.symbol, g.size.Add(by)); err != nil {
				return err
			}
		}
	}
	return nil
}

// displacedBy returns the figures that must move when a box grows right or down, and the boxes that must grow as much: itself, at least.
func (s Screen) displacedBy(f *Figure, by image.Point) (moved, widened []*Figure) {
	box := f.Bounds()
	along, gap := func(p image.Point) int { return p.Y }, image.Pt(0, keptGap.Y)
	if by.X > 0 {
		along, gap = func(p image.Point) int { return p.X }, image.Pt(keptGap.X, 0)
	}
	rest := slices.DeleteFunc(s.Figures(), func(g *Figure) bool { return g == f || g.attached() || g.Bounds().In(box) })
	widened = []*Figure{f}
	for pushers := []*Figure{f}; len(pushers) > 0; pushers = pushers[1:] {
		pusher, isMoved := pushers[0].Bounds(), slices.Contains(moved, pushers[0])
		swept := image.Rectangle{Min: pusher.Min, Max: pusher.Max.Add(by)}
		rest = slices.DeleteFunc(rest, func(g *Figure) bool {
			other := g.Bounds()
			isBeyond := along(other.Min) >= along(box.Max)-1
			isInTheWay := other.Overlaps(image.Rectangle{Min: swept.Min, Max: swept.Max.Add(gap)}) && (isMoved || !other.In(pusher))
			isBurst := pusher.In(other) && along(swept.Max) > along(other.Max)-1-min(along(other.Max)-1-along(pusher.Max), 1)
			isInSameBand := !isMoved && other.Overlaps(pusher) && along(other.Max) == along(pusher.Max) // of a table
			switch {
			case isBeyond && (isInTheWay || isMoved && along(other.Min) == along(pusher.Min)):
				moved = append(moved, g)
			case !isBeyond && g.is(walled) && (isBurst || isInSameBand):
				widened = append(widened, g)
			default:
				return false
			}
			pushers = append(pushers, g)
			return true
		})
	}
	return moved, widened
}
