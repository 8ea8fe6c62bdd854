package line

import (
	"iter"
	"math/bits"
)

// Mask is a set of places along a line, from 0 to 255. It is a struct, and not
// an array, so that the compiler keeps it in registers.
type Mask struct{ a, b, c, d uint64 }

// Bit returns the set that holds place i alone.
func Bit(i int) Mask {
	bit := uint64(1) << (i & 63)
	switch i >> 6 {
	case 0:
		return Mask{a: bit}
	case 1:
		return Mask{b: bit}
	case 2:
		return Mask{c: bit}
	}
	return Mask{d: bit}
}

// below returns the places before n.
func below(n int) Mask {
	m := Bit(n)
	var borrow uint64
	m.a, borrow = bits.Sub64(m.a, 1, 0)
	m.b, borrow = bits.Sub64(m.b, 0, borrow)
	m.c, borrow = bits.Sub64(m.c, 0, borrow)
	m.d -= borrow
	return m
}

func (m *Mask) word(i int) *uint64 {
	switch i >> 6 {
	case 0:
		return &m.a
	case 1:
		return &m.b
	case 2:
		return &m.c
	}
	return &m.d
}

// Has reports whether place i is in the set.
func (m *Mask) Has(i int) bool { return *m.word(i)>>(i&63)&1 != 0 }

// Flip adds place i to the set, or removes it.
func (m *Mask) Flip(i int) { *m.word(i) ^= 1 << (i & 63) }

// Empty reports whether the set has no place.
func (m Mask) Empty() bool { return m.a|m.b|m.c|m.d == 0 }

// Places yields the set's places, lowest first.
func (m Mask) Places() iter.Seq[int] {
	return func(yield func(int) bool) {
		for from, rest := 0, m; !rest.Empty(); from, rest = from+64, (Mask{rest.b, rest.c, rest.d, 0}) {
			for word := rest.a; word != 0; word &= word - 1 {
				if !yield(from + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// Ends returns the first and the last place of a set that is not empty.
func (m Mask) Ends() (first, last int) {
	first = -1
	for w, word := range [...]uint64{m.a, m.b, m.c, m.d} {
		if word == 0 {
			continue
		}
		if first < 0 {
			first = 64*w + bits.TrailingZeros64(word)
		}
		last = 64*w + bits.Len64(word) - 1
	}
	return first, last
}

// Without returns the places of m that are not in o.
func (m Mask) Without(o Mask) Mask { return Mask{m.a &^ o.a, m.b &^ o.b, m.c &^ o.c, m.d &^ o.d} }

func (m Mask) and(o Mask) Mask { return Mask{m.a & o.a, m.b & o.b, m.c & o.c, m.d & o.d} }

func (m Mask) or(o Mask) Mask { return Mask{m.a | o.a, m.b | o.b, m.c | o.c, m.d | o.d} }

func (m *Mask) add(o Mask) { m.a, m.b, m.c, m.d = m.a|o.a, m.b|o.b, m.c|o.c, m.d|o.d }

// up moves every place n later.
func (m Mask) up(n int) Mask {
	for ; n >= 64; n -= 64 {
		m = Mask{0, m.a, m.b, m.c}
	}
	l, r := n&63, ^n&63
	return Mask{m.a << l, m.b<<l | m.a>>1>>r, m.c<<l | m.b>>1>>r, m.d<<l | m.c>>1>>r}
}

// down moves every place n earlier.
func (m Mask) down(n int) Mask {
	for ; n >= 64; n -= 64 {
		m = Mask{m.b, m.c, m.d, 0}
	}
	r, l := n&63, ^n&63
	return Mask{m.a>>r | m.b<<1<<l, m.b>>r | m.c<<1<<l, m.c>>r | m.d<<1<<l, m.d >> r}
}

// spreadUp is the function of that name, on four words.
func (m Mask) spreadUp(open Mask) Mask {
	a, carry := bits.Add64(m.a&open.a, open.a, 0)
	b, carry := bits.Add64(m.b&open.b, open.b, carry)
	c, carry := bits.Add64(m.c&open.c, open.c, carry)
	d, _ := bits.Add64(m.d&open.d, open.d, carry)
	return Mask{a ^ open.a | m.a, b ^ open.b | m.b, c ^ open.c | m.c, d ^ open.d | m.d}
}

// spreadDown is the function of that name, on four words.
func (m Mask) spreadDown(open Mask) Mask {
	if m.d != 0 {
		m.d = spreadDown(m.d, open.d)
	}
	if m.c |= m.d << 63 & open.c; m.c != 0 {
		m.c = spreadDown(m.c, open.c)
	}
	if m.b |= m.c << 63 & open.b; m.b != 0 {
		m.b = spreadDown(m.b, open.b)
	}
	if m.a |= m.b << 63 & open.a; m.a != 0 {
		m.a = spreadDown(m.a, open.a)
	}
	return m
}

// spreadUp adds to from every place that is reached by stepping up over open
// cells. The carry of an addition does the walking.
func spreadUp(from, open uint64) uint64 { return (from&open + open) ^ open | from }

// spreadDown adds to from every place that is reached by stepping down over
// open cells. No carry runs that way, so it takes strides that double.
func spreadDown(from, open uint64) uint64 {
	from |= from >> 1 & open
	open &= open >> 1
	from |= from >> 2 & open
	open &= open >> 2
	from |= from >> 4 & open
	open &= open >> 4
	from |= from >> 8 & open
	open &= open >> 8
	from |= from >> 16 & open
	open &= open >> 16
	return from | from>>32&open
}

// strides holds, for spreading down over the same open cells many times, the
// places where 1, 2, 4, 8, 16 and 32 of them begin.
type strides [6]uint64

func (s *strides) set(open uint64) {
	s[0] = open
	s[1] = s[0] & (s[0] >> 1)
	s[2] = s[1] & (s[1] >> 2)
	s[3] = s[2] & (s[2] >> 4)
	s[4] = s[3] & (s[3] >> 8)
	s[5] = s[4] & (s[4] >> 16)
}

// spreadDown is the function of that name.
func (s *strides) spreadDown(from uint64) uint64 {
	from |= from >> 1 & s[0]
	from |= from >> 2 & s[1]
	from |= from >> 4 & s[2]
	from |= from >> 8 & s[3]
	from |= from >> 16 & s[4]
	return from | from>>32&s[5]
}

// fitting returns the places where run open cells begin.
func fitting(open uint64, run int) uint64 {
	width := 1
	for ; 2*width < run; width *= 2 {
		open &= open >> (width & 63)
	}
	return open & (open >> ((run - width) & 63))
}

// covered returns the cells under a block of run cells at any of its starts.
func covered(starts uint64, run int) uint64 {
	width := 1
	for ; 2*width < run; width *= 2 {
		starts |= starts << (width & 63)
	}
	return starts | starts<<((run-width)&63)
}
