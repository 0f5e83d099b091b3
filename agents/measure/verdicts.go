package measure

import (
	"context"
	"slices"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/teaching"
)

// This file puts a listing for each agent before hearers. It defines no measure itself.

// judge returns, for each role, its hearer's verdicts on each agent's listing. They all judge at once, so
// that a sentence is sent to a plugin only once.
func (s *Survey) judge(
	ctx context.Context, sample []Agent, listings []*language.Listing, scored bool, hearers ...role,
) ([][]learners.Verdicts, error) {
	tests := make([]teaching.Test, 0, len(listings)*len(hearers))
	for i, listing := range listings {
		passage := teaching.Given(listing.Utterances)
		for _, hearer := range hearers {
			tests = append(tests, teaching.Test{Hearer: hearer(sample[i]), Passage: passage})
		}
	}
	verdicts, err := s.Judge(ctx, tests, scored)
	byRole := make([][]learners.Verdicts, len(hearers))
	for h := range hearers {
		byRole[h] = make([]learners.Verdicts, len(listings))
		for i := range listings {
			byRole[h][i] = verdicts[i*len(hearers)+h]
		}
	}
	return byRole, err
}

// A selection is the utterances on which the hearer in a role gives one verdict.
type selection struct {
	authority role
	verdict   uint8
}

// everything is the selection that leaves nothing out.
var everything selection

func acceptedBy(authority role) selection { return selection{authority, 1} }
func rejectedBy(authority role) selection { return selection{authority, 0} }

// acceptedShares returns, for each role, the share by weight that its hearer accepts of the selected part of each
// agent's listing. A share is NaN where that part is empty.
func (s *Survey) acceptedShares(
	ctx context.Context, sample []Agent, listings []*language.Listing, selected selection, hearers ...role,
) ([][]float64, error) {
	shares := make([][]float64, len(hearers))
	if selected.authority != nil {
		hearers = append(slices.Clone(hearers), selected.authority)
	}
	verdicts, err := s.judge(ctx, sample, listings, false, hearers...)
	if err != nil {
		return nil, err
	}
	var weights []float64
	for i, listing := range listings {
		weights = append(weights[:0], listing.Weights...)
		if selected.authority != nil {
			selected.zeroOthers(weights, verdicts[len(shares)][i])
		}
		for h := range shares {
			accepted, total := sumAccepted(weights, verdicts[h][i])
			shares[h] = append(shares[h], accepted/total)
		}
	}
	return shares, nil
}

// zeroOthers takes the weight from each utterance that is not selected, given the authority's verdicts.
func (selected selection) zeroOthers(weights []float64, verdicts learners.Verdicts) {
	for k, verdict := range verdicts.Accepted {
		if verdict != selected.verdict {
			weights[k] = 0
		}
	}
}

// sumAccepted returns the weight of the utterances that were accepted, and that of all.
func sumAccepted(weights []float64, verdicts learners.Verdicts) (accepted, total float64) {
	for k, weight := range weights {
		accepted += weight * float64(verdicts.Accepted[k])
		total += weight
	}
	return accepted, total
}
