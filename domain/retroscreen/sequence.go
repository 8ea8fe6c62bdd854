package retroscreen

import (
	"cmp"
	"image"
	"slices"
)

// A message is a connector between lifelines. It stays level, on its own row, however its
// participants move, and a lifeline grows to reach it.

const (
	// messageRows is how far apart messages are: a row for the line, and one above it for the label.
	messageRows = 2
	// loopReach is how far a message to its own sender goes out.
	loopReach = 3
)

// hangs reports whether a figure is a lifeline, or one that ends on a second box for its participant.
func hangs(f *Figure) bool {
	return f != nil && f.is(connector) && f.heads == 0 && f.inward(0) == down && f.heading == down
}

func (s Screen) isMessage(f *Figure) bool {
	return f.is(connector) && hangs(s.figure(f.from.name)) && hangs(s.figure(f.to.name))
}

// hasMessages tells a lifeline between two boxes from a plain line, such as the branch of a tree.
func (s Screen) hasMessages(line *Figure) bool {
	return slices.ContainsFunc(s.figures, func(f *Figure) bool { return f.follows(line.symbol) && s.isMessage(f) })
}

// inSequence reports whether a connector is a lifeline or a message, which pass under frames and notes and not round them.
func (s Screen) inSequence(f *Figure) bool { return f.kind == lifelineKind || s.isMessage(f) }

// conversation returns the messages of the sequence diagram that a message is in: those of its lifelines, and so on.
func (s Screen) conversation(message *Figure) (messages []*Figure) {
	lifelines := map[string]bool{message.from.name: true, message.to.name: true}
	rest := slices.DeleteFunc(s.Figures(), func(f *Figure) bool { return f.to.name == "" || !s.isMessage(f) })
	for found := -1; found < len(messages); {
		found = len(messages)
		rest = slices.DeleteFunc(rest, func(f *Figure) bool {
			if !lifelines[f.from.name] && !lifelines[f.to.name] {
				return false
			}
			lifelines[f.from.name], lifelines[f.to.name], messages = true, true, append(messages, f)
			return true
		})
	}
	return messages
}

// upsetConversations adds to the waiting connectors the messages that may have to make way for one of them.
func (w *follower) upsetConversations() {
	seen := map[*Figure]bool{}
	for _, f := range w.figures {
		if w.waiting[f.symbol] == pulled && !seen[f] && w.isMessage(f) {
			for _, g := range w.conversation(f) {
				seen[g] = true
				w.raise(g, pulled)
			}
		}
	}
}

// pushOf returns how far a message must go down to stay below the top of its lifelines. Those after it go as far, to keep their order.
func (w *follower) pushOf(message *Figure) int {
	if rows, known := w.pushed[message.symbol]; known || !w.isMessage(message) {
		return rows
	}
	if w.pushed == nil {
		w.pushed = map[string]int{}
	}
	messages := w.conversation(message)
	slices.SortStableFunc(messages, func(f, g *Figure) int { return f.tip(0).Y - g.tip(0).Y })
	rows := 0
	for _, f := range messages {
		from, to := w.dropOf(f.from.name), w.dropOf(f.to.name)
		for _, a := range f.anchors() {
			if top := w.figure(a.name).tip(0).Y + w.pendingDrop(a.name); from != to && w.dropOf(a.name) > 0 {
				rows = max(rows, top+messageRows-min(f.tip(0).Y, f.tip(1).Y))
			}
		}
		if w.pushed[f.symbol] = rows; from == to && (from >= rows || rows == 0) {
			w.pushed[f.symbol] = 0 // it moves with its lifelines
		}
	}
	return w.pushed[message.symbol]
}

// dropOf returns how far down the figure that a lifeline hangs from has moved.
func (w *follower) dropOf(lifeline string) int {
	name := w.figure(lifeline).from.name
	now, old := w.figure(name), w.before.figure(name)
	if now == nil || old == nil {
		return 0
	}
	return now.Bounds().Max.Y - old.Bounds().Max.Y
}

// pendingDrop is dropOf for a lifeline that has yet to follow its box.
func (w *follower) pendingDrop(lifeline string) int {
	if w.waiting[lifeline] == calm {
		return 0
	}
	return w.dropOf(lifeline)
}

// sequenceWay returns the way of a lifeline or a message, if the connector is one and can stay so.
func (w *follower) sequenceWay(r *router, how upset) (way route, ok bool, err error) {
	f := r.arrow
	if f.kind == lifelineKind && how == pulled {
		top, _ := r.ends[0].tipAfterMove(f, 0, w.before)
		bottom := image.Pt(top.X, max(f.tip(1).Y, top.Y))
		return route{corners: slices.Compact([]image.Point{top, bottom}), heading: down}, true, nil
	}
	if !w.isMessage(f) || len(f.via) > 1 {
		return way, false, nil
	}
	rows := w.messageRows(r, how)
	if err := w.lengthenFor(f, max(rows[0], rows[1])); err != nil {
		return way, false, err
	}
	var columns [2]int
	for end, a := range f.anchors() {
		if columns[end], ok = columnAt(w.figure(a.name), rows[end]); !ok {
			return way, false, nil
		}
	}
	outward := [2]joins{towards(image.Pt(columns[0], 0), image.Pt(columns[1], 0)), towards(image.Pt(columns[1], 0), image.Pt(columns[0], 0))}
	reach := loopReach
	if f.from.name == f.to.name {
		if outward = [2]joins{right, right}; f.from.side == left || how == pulled && f.inward(0) == left {
			outward = [2]joins{left, left}
		}
		if how == pulled {
			reach = boundsOf(f.corners).Dx() + r.ends[0].gap
		}
	} else if room := max(columns[0]-columns[1], columns[1]-columns[0]) - 1; room < 2+max(r.ends[0].gap, 0)+max(r.ends[1].gap, 0) {
		return way, false, nil
	}
	var tips [2]image.Point
	for end := range tips {
		tips[end] = image.Pt(columns[end], rows[end]).Add(outward[end].step().Mul(1 + r.ends[end].gap))
	}
	turn := (tips[0].X + tips[1].X) / 2
	if outward[0] == outward[1] {
		turn = columns[0] + reach*outward[0].step().X
	}
	way = route{corners: bendsOf([]image.Point{tips[0], {X: turn, Y: rows[0]}, {X: turn, Y: rows[1]}, tips[1]}), heading: outward[1].reversed()}
	w.growScreen(boundsOf(way.corners))
	return way, true, nil
}

// messageRows returns the rows at which a message leaves and arrives: those that it has, those that it was told, or the next that are free.
func (w *follower) messageRows(r *router, how upset) (rows [2]int) {
	f := r.arrow
	if how == pulled {
		by := w.pushOf(f)
		if from := w.dropOf(f.from.name); by == 0 && from == w.dropOf(f.to.name) {
			by = from
		}
		return [2]int{f.tip(0).Y + by, f.tip(1).Y + by}
	}
	var told []int
	top := 0
	for end, t := range r.ends {
		if top = max(top, t.figure.tip(0).Y); t.placed && (r.old == nil || r.old.anchors()[end] != t.anchor) {
			told = append(told, t.figure.tip(0).Y+t.place)
		}
	}
	switch {
	case len(f.via) > 0 && (r.old == nil || !slices.Equal(r.old.Via(), f.Via())):
		told = []int{max(f.Via()[0].Y, top)}
	case told == nil && r.old != nil && w.before.isMessage(r.old):
		told = []int{max(r.old.tip(0).Y, top)}
	case told == nil:
		row := top - 1
		for _, g := range w.conversation(f) {
			if g != f {
				row = max(row, g.Bounds().Max.Y-1)
			}
		}
		told = []int{row + max(messageRows, len(rowsOfWords(f.words))+1)}
	}
	if rows = [2]int{told[0], told[len(told)-1]}; f.from.name == f.to.name && rows[0] == rows[1] {
		rows[1] += messageRows
	}
	return rows
}

// lengthenFor makes a message's lifelines pass a row, if either ends too soon. The others of its diagram keep up with them.
func (w *follower) lengthenFor(message *Figure, row int) error {
	isShort := func(a anchor) bool { f := w.figure(a.name); return f.kind == lifelineKind && f.tip(1).Y < row }
	if row >= MaxHeight-1 || !isShort(message.from) && !isShort(message.to) {
		return nil
	}
	for _, g := range w.conversation(message) {
		for _, a := range g.anchors() {
			f := w.figure(a.name)
			if f.kind != lifelineKind || f.tip(1).Y > row || w.waiting[a.name] != calm {
				continue
			}
			way := route{[]image.Point{f.tip(0), {X: f.tip(0).X, Y: row + 1}}, down, f.route().labelAt}
			w.growScreen(boundsOf(way.corners))
			if err := cmp.Or(w.setWay(a.name, way), w.reink(a.name, f)); err != nil {
				return err
			}
		}
	}
	return nil
}

// columnAt returns the column in which a lifeline passes a row, if it does.
func columnAt(lifeline *Figure, row int) (column int, ok bool) {
	for _, stroke := range strokesOf(lifeline.Way()) {
		if stroke.Dx() == 1 && stroke.Min.Y <= row && row < stroke.Max.Y {
			return stroke.Min.X, true
		}
	}
	return 0, false
}
