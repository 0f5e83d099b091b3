package finiteug

import "math"

// A ClosedForm gives the chance that a child acquires its teacher's grammar, one of n with
// similarity a, from some number of sentences (Nowak, Komarova and Niyogi 2001).
type ClosedForm struct {
	Algorithm string
	Accuracy  func(n int, a float64, sentences int) float64
}

// ClosedForms has the algorithms whose accuracy is known.
var ClosedForms = []ClosedForm{{"memoryless", memorylessAccuracy}, {"batch", batchAccuracy}}

// memorylessAccuracy is 1 − (1 − 1/n)(1 − (1−a)/(n−1))^b, which is exact for the symmetric family.
func memorylessAccuracy(n int, a float64, sentences int) float64 {
	return 1 - (1-1/float64(n))*misses((1-a)/float64(n-1), sentences)
}

// batchAccuracy is (1 − (1 − a^b)^n)/(n a^b). It has wrong grammars survive independently, as they
// do in the random family and do not in the symmetric one.
func batchAccuracy(n int, a float64, sentences int) float64 {
	survives := math.Pow(a, float64(sentences))
	if survives < 1e-300 {
		return 1
	}
	return -math.Expm1(float64(n)*math.Log1p(-survives)) / (float64(n) * survives)
}

// misses returns (1 − chance)^tries, accurately when the chance is small.
func misses(chance float64, tries int) float64 {
	if tries == 0 {
		return 1
	}
	return math.Exp(float64(tries) * math.Log1p(-chance))
}
