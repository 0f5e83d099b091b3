package scenario

// FileAt returns the scenario at one point of its sweep, as a file with no sweep.
func (s *Scenario) FileAt(point Point) File {
	f := s.File
	f.root = point.root
	return f
}

// With returns the file with a value, of a type that JSON can hold, at a dotted key. A fault of that value is
// blamed on the nearest key above it.
func (f File) With(key string, value any) (File, error) {
	given, err := nodeOf(value)
	if err != nil {
		return f, err
	}
	given.origin = f.root.nearest(stepsOf(key)).origin
	f.root = f.root.with(stepsOf(key), given)
	return f, nil
}
