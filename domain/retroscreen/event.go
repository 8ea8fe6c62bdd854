package retroscreen

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
)

// All that a later release may decide otherwise is decided when a command is played, and never when
// its event is applied. The event holds each decision in a comment after the command:
//
//	carry b 0 4
//	# then move b 0 4
//	# way c > 0 0 9 1 12 1 12 5 15 5
//
// A way has the connector's symbol, its heading, where its label starts, and its corners from
// tail to head. So the router is free to improve, and stored drawings keep their pixels.
const (
	thenComment = "# then "
	wayComment  = "# way "
	// routeComment is wayComment as the first release stored it, for an arrow that hides whatever it crosses.
	routeComment = "# route "
	// idComment has the ID that a command chose for its new figure.
	idComment = "# id "
	// looseComment has the number of arrowheads that an import left as text.
	looseComment = "# arrowheads that do not follow: "
)

// route is where a connector goes.
type route struct {
	corners []image.Point // from tail to head; each shares a row or a column with the next
	heading joins
	labelAt image.Point
}

// elbow is the route that goes across and then up or down, whatever is in its way.
func elbow(from, to image.Point) route {
	r := route{corners: slices.Compact([]image.Point{from, {X: to.X, Y: from.Y}, to}), heading: right, labelAt: from}
	if n := len(r.corners); n > 1 {
		r.heading = towards(r.corners[n-2], to)
	}
	return r
}

// route returns where a connector is on the screen.
func (f *Figure) route() route { return route{f.Way(), f.heading, f.labelAt.Add(f.at)} }

// of returns the recipe of a connector that takes the route.
func (r route) of(like recipe) recipe {
	like.kind, like.corners, like.heading, like.labelAt = arrowKind, r.corners, r.heading, r.labelAt
	return like
}

func (r route) String() string {
	text := appendNumbers([]byte(ascii.line(arrowhead|r.heading.reversed()).char), r.labelAt.X, r.labelAt.Y)
	for _, corner := range r.corners {
		text = appendNumbers(text, corner.X, corner.Y)
	}
	return string(text)
}

// play runs a call as it was typed on the screen before, and returns its event.
func (e *edit) play(before Screen, c call) (event string, err error) {
	if err := e.settleNames(&c); err != nil {
		return "", err
	}
	if c.words, err = tidy(c.words); err != nil {
		return "", err
	}
	if err := e.run(c); err != nil {
		return "", err
	}
	for i, end := range c.ends {
		if c.isNew(i) && end.id != "" {
			e.decided += "\n" + idComment + end.id
			if err := e.identify(end.id); err != nil {
				return "", err
			}
		}
	}
	if c.plan != nil {
		if err := c.plan(e, c); err != nil {
			return "", err
		}
	}
	if err := e.follow(before); err != nil {
		return "", err
	}
	return c.String() + e.decided, e.checkPieces()
}

// then runs a command that follows from the one being played, and writes it into the event.
func (e *edit) then(words ...any) error {
	line := spell(words...)
	e.decided += "\n" + thenComment + line
	return e.runLine(line)
}

// growScreen enlarges the screen to the right and down, as far as it can, to hold a rectangle.
func (e *edit) growScreen(r image.Rectangle) {
	if size := image.Pt(min(max(r.Max.X, e.width), MaxWidth), min(max(r.Max.Y, e.height), MaxHeight)); size != e.bounds().Max {
		_ = e.then("screen", size) // a larger screen leaves no figure outside
	}
}

// setWay gives a connector a way, and writes that into the event.
func (e *edit) setWay(symbol string, way route) error {
	comment := symbol + " " + way.String()
	e.decided += "\n" + wayComment + comment
	return e.applyWay(comment, true)
}

// apply runs the commands of a step.
func (e *edit) apply(text string) error {
	for line := range strings.SplitSeq(text, "\n") {
		var err error
		if way, ok := strings.CutPrefix(line, wayComment); ok {
			err = e.applyWay(way, true)
		} else if way, ok := strings.CutPrefix(line, routeComment); ok {
			err = e.applyWay(way, false)
		} else if id, ok := strings.CutPrefix(line, idComment); ok {
			err = e.identify(id)
		} else if count, ok := strings.CutPrefix(line, looseComment); ok {
			e.looseHeads, err = strconv.Atoi(count)
		} else {
			err = e.runLine(strings.TrimPrefix(line, thenComment))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (e *edit) runLine(line string) error {
	c, err := parse(line)
	if err != nil {
		return err
	}
	if c.syntax == nil || c.edit == nil {
		return fmt.Errorf("retroscreen: %q is not an event", excerpt(line))
	}
	return e.run(c)
}

func (e *edit) applyWay(comment string, owned bool) error {
	malformed := func() error { return fmt.Errorf("retroscreen: %q is not the way of a connector", excerpt(comment)) }
	fields := strings.Fields(comment)
	if len(fields) < 6 || len(fields)%2 != 0 {
		return malformed()
	}
	depth, side := e.depth(fields[0]), slices.Index(styles[ascii].heads, fields[1])
	if depth < 0 || side < 0 || !e.figures[depth].is(connector) {
		return malformed()
	}
	var points []image.Point
	for xy := range slices.Chunk(fields[2:], 2) {
		x, errX := strconv.Atoi(xy[0])
		y, errY := strconv.Atoi(xy[1])
		if cmp.Or(errX, errY) != nil {
			return malformed()
		}
		points = append(points, image.Pt(x, y))
	}
	f, way := e.figures[depth], route{points[1:], sides[side], points[0]}
	r := way.of(f.absolute())
	if owned {
		r.laid = r.laid && slices.Equal(f.Way(), way.corners)
		r = e.own(way, r)
	}
	f = r.build(f.identity, image.Point{})
	e.work += f.weight() + len(f.words)
	e.replace(depth, f)
	return nil
}
