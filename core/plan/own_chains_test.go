package plan

import (
	"strconv"
	"strings"
	"testing"

	"patois/core/record"
)

func TestHowPeopleProduced(t *testing.T) {
	produced := func(forms, meanings string) record.Production {
		return record.Production{Forms: strings.Fields(forms), Meanings: strings.Fields(meanings)}
	}
	oneSlip := produced("0", "")
	for i := range 99 {
		oneSlip.Forms = append(oneSlip.Forms, strconv.Itoa(i))
	}
	for name, c := range map[string]struct {
		later []record.Production
		want  production
	}{
		"distinct forms": {
			[]record.Production{produced("a b c", ""), produced("a", ""), produced("a b", "")},
			production{generations: 3, forms: 2, distinct: true},
		},
		"repeats":  {[]record.Production{produced("a a b", "")}, production{generations: 1, forms: 3}},
		"one slip": {[]record.Production{oneSlip}, production{generations: 1, forms: 100, distinct: true}},
		"every meaning, but for a missed trial": {
			[]record.Production{produced("a a", "x y"), produced("a", "x"), produced("a b", "y x")},
			production{generations: 3, forms: 2, hasMeanings: true, everyMeaning: true},
		},
		"some meanings": {
			[]record.Production{produced("a a", "x y"), produced("a b", "y z")},
			production{generations: 2, forms: 2, hasMeanings: true},
		},
	} {
		chain := record.Chain{Generations: append([]record.Production{produced("a a a a a", "")}, c.later...)}
		got := describeProduction([]record.Chain{chain})
		if got != c.want {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
