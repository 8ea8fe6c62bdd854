package play

// A Ref leads to a room by one of its two links. The zero Ref leads nowhere.
// Only the web layer knows how one is written as an address.
type Ref struct {
	Section string // one of [Sections]
	Link    string // the play secret or the watch secret
}

// IsZero reports whether the Ref leads nowhere.
func (r Ref) IsZero() bool { return r == Ref{} }

// RefTo returns the Ref of a room of that kind, by its play or watch secret.
func RefTo(kind, link string) Ref { return Ref{kinds[kind].section, link} }
