package format

// KeepsStart reports whether the format holds a puzzle's starting cells.
func (f Format) KeepsStart() bool {
	w, err := f.writer()
	return err == nil && w.keepsStart
}
