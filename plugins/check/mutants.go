package check

import (
	"cmp"
	"fmt"

	"patois/learners"
	"patois/learners/teaching"
)

// mutantRules returns the rules on learners with different parameters that live in one process.
func mutantRules(info learners.Info, sample Sample) []rule {
	evolves := len(sample.Mutants) > 0
	var rules []rule
	if evolves {
		rules = append(rules, rule{
			name: "each learner keeps its own parameters",
			test: keepsOwnParams,
			fix: "Where a parameter evolves, one process opens a learner for each value. Keep the parameters, " +
				"and whatever is made from them, in the learner: not in a class attribute or a global variable.",
			brief:      true,
			newProcess: true,
		})
	}
	if info.SharesPools {
		rules = append(rules, rule{
			name: "learners may share a pool",
			test: sharesPools,
			fix: "Use nothing that a learner with other parameters attached to an utterance, such as its Memo. " +
				"Otherwise, do not declare SharesPools.",
			brief: evolves,
		})
	}
	return rules
}

func keepsOwnParams(d *driver) {
	const when = "after a learner with the params %.200s had opened"
	children := []learners.Slot{littleTaught, wellTaught}
	for _, child := range children {
		d.child(child)
	}
	for _, mutant := range d.Mutants {
		d.withMutant(mutant, func(*driver) {
			for _, child := range children {
				if !d.info.Inexact {
					d.teachEach(child)
				}
				d.expectSame(d.child(child), d.observe(child), fmt.Sprintf(when, mutant.Params))
			}
		})
	}
	if !d.info.Inexact {
		ignoresOpeningOrder(d, d.Mutants[len(d.Mutants)-1])
	}
}

// ignoresOpeningOrder teaches a mutant's child, and again in a process that opens the mutant first.
func ignoresOpeningOrder(d *driver, mutant learners.Setup) {
	var second behaviour
	d.withMutant(mutant, func(m *driver) { second = m.child(wellTaught) })
	if d.err != nil {
		return
	}
	d.stop()
	d.err = d.start()
	d.withMutant(mutant, func(m *driver) {
		m.expectSame(second, m.child(wellTaught), "when its learner was the first of the process")
	})
	d.restart()
}

// sharesPools expects the same of two learners in one pool as in a pool each.
func sharesPools(d *driver) {
	d.skipIfInexact()
	mutants := d.Mutants
	if mutants == nil {
		mutants = d.workingMutants(inventMutants(d.plugin.Card().Schema, d.Setup))
	}
	for _, mutant := range mutants {
		d.withMutant(mutant, func(m *driver) {
			apart := meet(d, m, travels)
			joined := m.joinPool(d)
			together := meet(d, joined, staysInside)
			when := fmt.Sprintf("when it shared a pool with a learner with the params %.200s", mutant.Params)
			for i := range apart {
				joined.expectSame(apart[i], together[i], when)
			}
			m.err = cmp.Or(m.err, joined.err)
		})
		d.reopen()
	}
}

// The slots of a meeting: a child of each learner, and each learner's pupil of the other's child.
const (
	ownChild learners.Slot = iota
	mutantChild
	ownPupil
	mutantPupil
)

// A carriage says how the speech of one learner's child reaches another's.
type carriage func(from *driver, speech teaching.Passage) teaching.Passage

func travels(from *driver, speech teaching.Passage) teaching.Passage {
	return teaching.Given(from.speak(speech))
}

func staysInside(_ *driver, speech teaching.Passage) teaching.Passage { return speech }

// meet returns what each of two learners makes of the speech of the other's child.
func meet(own, mutant *driver, carry carriage) []behaviour {
	own.teachEach(ownChild)
	mutant.teachEach(mutantChild)
	ownSpeech := carry(own, own.speech(ownChild, 3, lessonLength))
	mutantSpeech := carry(mutant, mutant.speech(mutantChild, 4, lessonLength))
	return []behaviour{own.makeOf(mutantSpeech, ownChild, ownPupil), mutant.makeOf(ownSpeech, mutantChild, mutantPupil)}
}

// makeOf returns the behaviour of a pupil that learns from some speech, with a hearer's verdicts on it.
func (d *driver) makeOf(speech teaching.Passage, hearer, pupil learners.Slot) behaviour {
	d.teach(lesson(pupil, speech))
	seen := d.observe(pupil)
	seen["its verdicts on the other's speech"] = d.printVerdicts(d.judge(hearer, speech))
	return seen
}

// joinPool adds a mutant's learner to another driver's pool, and returns a driver for it there.
func (d *driver) joinPool(other *driver) *driver {
	joined := *d
	joined.pool = other.pool
	joined.err = cmp.Or(d.err, other.err)
	if joined.err == nil {
		joined.err = joined.pool.Assign(d.ctx, learners.Assignment{
			Added:    []learners.Setup{d.Setup},
			Slots:    []learners.Slot{mutantChild, mutantPupil},
			Learners: []uint32{1, 1},
		})
	}
	return &joined
}

// workingMutants returns those that open and can learn, as a plugin may refuse an invented one. If there is
// none, it returns the driver's own setup.
func (d *driver) workingMutants(invented []learners.Setup) []learners.Setup {
	var working []learners.Setup
	for _, mutant := range invented {
		if d.err != nil {
			break
		}
		d.withMutant(mutant, func(m *driver) { m.child(mutantChild) })
		if d.err == nil {
			working = append(working, mutant)
			continue
		}
		d.err = nil
		d.restart()
	}
	if d.err == nil && working == nil {
		working = append(working, d.Setup)
	}
	return working
}

// withMutant runs a test on a new pool in the same process, whose learner has a mutant's parameters.
func (d *driver) withMutant(mutant learners.Setup, test func(*driver)) {
	if d.err != nil {
		return
	}
	own := *d.suite
	m := &driver{suite: &own, Sample: d.Sample, deadline: d.deadline}
	m.Setup.Params = mutant.Params
	m.Setup.Files = mutant.Files
	m.open()
	if m.err != nil {
		d.err = m.err
		return
	}
	m.info = m.info.Without(m.pool.Traits().Lacks...)
	test(m)
	d.err = cmp.Or(d.err, m.err, m.pool.Close(d.ctx))
}
