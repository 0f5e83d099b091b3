package learners

// DivideUp returns a/b, rounded up.
func DivideUp(a, b int) int { return (a + b - 1) / b }
