package room

import (
	"reflect"
	"time"
)

// sharedText is the length from which a string is worth recognizing when it is met again.
const sharedText = 64

// weigh returns about how many bytes of memory a value leads to. What is reached twice
// counts once, so an undo stack whose steps share their data weighs what it really holds.
// It asks nothing of a game, and so cannot fall behind one.
func weigh(value any) int {
	s := scale{seen: map[uintptr]bool{}, flat: map[reflect.Type]bool{}}
	s.follow(reflect.ValueOf(value))
	return s.bytes
}

type scale struct {
	bytes int
	seen  map[uintptr]bool // blocks of memory by their last byte, which all slices of one have in common
	flat  map[reflect.Type]bool
}

// follow adds what v points to, but not v itself.
func (s *scale) follow(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		if v.Len() < sharedText {
			s.bytes += v.Len()
		} else {
			s.add(v.Pointer(), v.Len())
		}
	case reflect.Pointer:
		if !v.IsNil() && s.add(v.Pointer(), int(v.Type().Elem().Size())) {
			s.follow(v.Elem())
		}
	case reflect.Interface:
		s.follow(v.Elem())
	case reflect.Slice:
		if s.add(v.Pointer(), v.Cap()*int(v.Type().Elem().Size())) {
			s.followItems(v)
		}
	case reflect.Array:
		s.followItems(v)
	case reflect.Map:
		s.followEntries(v)
	case reflect.Struct:
		if !s.isFlat(v.Type()) {
			for _, field := range v.Fields() {
				s.follow(field)
			}
		}
	}
}

func (s *scale) followItems(v reflect.Value) {
	if !s.isFlat(v.Type().Elem()) {
		for i := range v.Len() {
			s.follow(v.Index(i))
		}
	}
}

func (s *scale) followEntries(v reflect.Value) {
	if v.Len() == 0 || !s.add(v.Pointer(), 1) {
		return
	}
	key, item := v.Type().Key(), v.Type().Elem()
	s.bytes += 2 * v.Len() * int(key.Size()+item.Size()) // a map is about half full
	if !s.isFlat(key) || !s.isFlat(item) {
		for key, item := range v.Seq2() {
			s.follow(key)
			s.follow(item)
		}
	}
}

// add counts a block of memory, and reports whether it is new.
func (s *scale) add(start uintptr, size int) bool {
	last := start + uintptr(size) - 1
	if size == 0 || s.seen[last] {
		return false
	}
	s.seen[last] = true
	s.bytes += size
	return true
}

// isFlat reports whether values of a type lead to nothing more.
func (s *scale) isFlat(t reflect.Type) bool {
	flat, known := s.flat[t]
	if known {
		return flat
	}
	switch flat = true; t.Kind() {
	case reflect.String, reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map:
		flat = false
	case reflect.Array:
		flat = s.isFlat(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			flat = flat && s.isFlat(field.Type)
		}
		flat = flat || t == reflect.TypeFor[time.Time]() // its zone is everybody's
	}
	s.flat[t] = flat
	return flat
}
