package learners

// DivideUp returns a/b, rounded up.
func DivideUp[N int | uint64](a, b N) N { return (a + b - 1) / b }
