package search

// The search chooses first the facts that took part in the latest conflicts.
// Each conflict adds to their activity a little more than the one before did,
// and a heap keeps the most active on top.

const (
	activityDecay = 0.98
	cellActivity  = 0.2 // a choice about a block says more than one about a cell
)

// A fact's place, when it is not in the heap.
const (
	neverActive = 0
	taken       = -1
)

type rank struct {
	activity float32
	fact     literal
}

type order struct {
	heap      []rank    // from index 1
	place     []int32   // by fact
	activity  []float32 // by fact
	increment float32
}

func newOrder(facts int) order {
	return order{heap: make([]rank, 1), place: make([]int32, facts), activity: make([]float32, facts), increment: 1}
}

func (o *order) bump(fact literal, isCell bool) {
	weight := o.increment
	if isCell {
		weight *= cellActivity
	}
	o.activity[fact] += weight
	if i := o.place[fact]; i > 0 {
		o.lift(i, rank{o.activity[fact], fact})
	} else {
		o.place[fact] = taken
	}
}

// decay makes past conflicts count for less.
func (o *order) decay() {
	const ceiling = 1e30
	if o.increment /= activityDecay; o.increment < ceiling {
		return
	}
	for i := range o.activity {
		o.activity[i] /= ceiling
	}
	for i := range o.heap {
		o.heap[i].activity /= ceiling
	}
	o.increment /= ceiling
}

// restore puts back a fact that is open again.
func (o *order) restore(fact literal) {
	if o.place[fact] == taken {
		o.insert(fact)
	}
}

func (o *order) insert(fact literal) {
	o.heap = append(o.heap, rank{})
	o.lift(int32(len(o.heap)-1), rank{o.activity[fact], fact})
}

func (o *order) lift(i int32, r rank) {
	for ; i > 1 && o.heap[i/2].activity < r.activity; i /= 2 {
		o.heap[i] = o.heap[i/2]
		o.place[o.heap[i].fact] = i
	}
	o.heap[i], o.place[r.fact] = r, i
}

// take removes the most active fact and returns it, or always if there is none.
func (o *order) take() literal {
	last := len(o.heap) - 1
	if last == 0 {
		return always
	}
	top, moved, heap := o.heap[1].fact, o.heap[last], o.heap
	i := 1
	for child := 2; child < last; child = 2 * i {
		if heap[child+1].activity > heap[child].activity {
			child++
		}
		if heap[child].activity <= moved.activity {
			break
		}
		heap[i] = heap[child]
		o.place[heap[i].fact] = int32(i)
		i = child
	}
	heap[i], o.place[moved.fact] = moved, int32(i)
	o.heap, o.place[top] = heap[:last], taken
	return top
}
