package room

import (
	"container/list"
	"errors"
	"maps"
	"net/netip"
	"slices"
	"sync"
	"time"
)

const (
	maxRooms      = 20_000
	maxHeldBytes  = 512 << 20   // of the rooms in use
	maxShareBytes = 256 << 20   // of those that one network brought into use
	smallBytes    = 64 << 10    // a room of this weight, as most are, is outside those two bounds
	maxIdleBytes  = 128 << 20   // of the rest. The collector lets the process grow to twice what is live
	idleLife      = time.Minute // how long a room that nobody holds stays in memory
)

// ErrCrowded says that the rooms in use leave no space in memory for another, or for one to grow.
var ErrCrowded = errors.New("no space for another room in memory")

// memory is the rooms that a hub has open. One that nobody holds is only a cache of
// its log: it goes after a while, or sooner, least recently used first, to make space.
type memory struct {
	maxRooms, maxHeld, maxShare, maxIdle int

	mu                   sync.Mutex // may be taken while a room is locked, never the other way round
	byID                 map[int64]*Room
	byLink               map[string]*Room
	idle                 list.List // of the rooms that nobody holds, the longest idle first
	heldBytes, idleBytes int
	shares               map[netip.Prefix]int // of heldBytes, by payer
}

// residence is what memory knows of a room. It is guarded by memory.mu.
type residence struct {
	holders  int
	released time.Time
	place    *list.Element // in memory.idle
	weight   int           // in bytes
	allowed  int           // the weight that it may reach, while it is in use, without asking again
	payer    netip.Prefix  // who brought it into use; zero if networks are not limited
}

func newMemory() *memory {
	return &memory{
		maxRooms: maxRooms, maxHeld: maxHeldBytes, maxShare: maxShareBytes, maxIdle: maxIdleBytes,
		byID: map[int64]*Room{}, byLink: map[string]*Room{}, shares: map[netip.Prefix]int{},
	}
}

// find returns the room with that link, held, or nil.
func (m *memory) find(link string, payer netip.Prefix) *Room {
	m.mu.Lock()
	defer m.mu.Unlock()
	r := m.byLink[link]
	if r != nil {
		m.holdLocked(r, payer)
	}
	return r
}

// add keeps a room and returns it held, or the one with its ID that came first.
func (m *memory) add(r *Room, payer netip.Prefix) (*Room, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if first := m.byID[r.ID]; first != nil {
		m.holdLocked(first, payer)
		return first, nil
	}
	if !m.makeSpaceLocked() {
		return nil, ErrCrowded
	}
	m.byID[r.ID], m.byLink[r.Play], m.byLink[r.Watch] = r, r, r
	m.holdLocked(r, payer)
	return r, nil
}

// makeSpace reports whether one more room can be added.
func (m *memory) makeSpace() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.makeSpaceLocked()
}

func (m *memory) makeSpaceLocked() bool {
	if len(m.byID) >= m.maxRooms && m.idle.Len() > 0 {
		m.dropOldestLocked()
	}
	return len(m.byID) < m.maxRooms
}

// hold reports false if the room was dropped meanwhile.
func (m *memory) hold(r *Room) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.byID[r.ID] != r {
		return false
	}
	m.holdLocked(r, r.payer)
	return true
}

func (m *memory) holdLocked(r *Room, payer netip.Prefix) {
	if r.holders++; r.holders > 1 {
		return
	}
	if r.place != nil {
		m.idle.Remove(r.place)
		r.place, m.idleBytes = nil, m.idleBytes-r.weight
	}
	r.payer = payer
	m.chargeLocked(payer, r.weight)
}

func (m *memory) chargeLocked(payer netip.Prefix, bytes int) {
	m.heldBytes += bytes
	if m.shares[payer] += bytes; m.shares[payer] == 0 {
		delete(m.shares, payer)
	}
}

// admit reports whether a held room may stay in use, and grow by so many bytes.
func (m *memory) admit(r *Room, growth int) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	weight := r.weight + growth
	if weight <= r.allowed {
		return true
	}
	fits := m.fitsLocked(r.payer, weight, r.weight)
	if fits {
		r.allowed = weight + weight/4
	}
	return fits
}

// hasSpaceFor reports whether a room that is not in memory yet would be admitted.
func (m *memory) hasSpaceFor(r *Room) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.fitsLocked(r.payer, r.weight, 0)
}

// fitsLocked reports whether there is space for a room of that weight, of which counted bytes are charged already.
// A room must leave as much free as it takes, so heavy rooms are refused long before light ones are.
// None needs more than half of a bound, so the heaviest room can be opened when little else is.
func (m *memory) fitsLocked(payer netip.Prefix, weight, counted int) bool {
	within := func(bound, used int) bool { return used-counted+min(2*weight, bound/2) <= bound }
	return weight <= smallBytes || within(m.maxHeld, m.heldBytes) && (!payer.IsValid() || within(m.maxShare, m.shares[payer]))
}

func (m *memory) release(r *Room) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if r.holders--; r.holders > 0 {
		return
	}
	r.released, r.place = time.Now(), m.idle.PushBack(r)
	m.idleBytes, r.allowed = m.idleBytes+r.weight, 0
	m.chargeLocked(r.payer, -r.weight)
	for m.idleBytes > m.maxIdle && m.idle.Len() > 1 { // the latest stays, however heavy: its next move may be near
		m.dropOldestLocked()
	}
}

// setWeight takes note of how much memory a held room takes.
func (m *memory) setWeight(r *Room, bytes int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.chargeLocked(r.payer, bytes-r.weight)
	r.weight = bytes
}

func (m *memory) weightOf(r *Room) int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return r.weight
}

// dropIdle drops the rooms that nobody has held since the given time.
func (m *memory) dropIdle(since time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for m.idle.Len() > 0 && m.idle.Front().Value.(*Room).released.Before(since) {
		m.dropOldestLocked()
	}
}

func (m *memory) dropOldestLocked() {
	r := m.idle.Remove(m.idle.Front()).(*Room)
	m.idleBytes -= r.weight
	delete(m.byID, r.ID)
	delete(m.byLink, r.Play)
	delete(m.byLink, r.Watch)
}

// get returns the room with that ID, or nil, and whether anybody holds it. It takes no hold.
func (m *memory) get(id int64) (r *Room, held bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	r = m.byID[id]
	return r, r != nil && r.holders > 0
}

// held returns the rooms that are in use.
func (m *memory) held() []*Room {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.DeleteFunc(slices.Collect(maps.Values(m.byID)), func(r *Room) bool { return r.holders == 0 })
}

func (m *memory) len() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.byID)
}
