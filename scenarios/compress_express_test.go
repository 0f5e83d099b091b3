package scenarios_test

import "testing"

// With 20 chains, a mean over these generations has a standard error of about .08 at most, and the leading
// type's is about .75 or more.
func TestLanguageComposesOnlyUnderBothPressures(t *testing.T) {
	t.Parallel()
	rows := run(t, "compress-express", "replicates=20", "generations=50", "record_every=10")
	for _, c := range []struct {
		replace int
		careful bool
		leading string
	}{{2, false, "degenerate"}, {0, true, "holistic"}, {2, true, "compositional"}} {
		condition := rows.where("population.replace", c.replace).where("learners.signals.params.careful", c.careful)
		var late table
		for generation := 30; generation <= 50; generation += 10 {
			late = append(late, condition.where("generation", generation)...)
		}
		mass := late.sample(t, c.leading).Mean()
		if mass < 0.55 {
			t.Errorf("with replace %d and careful %t, %s has only %.2f", c.replace, c.careful, c.leading, mass)
		}
	}
}
