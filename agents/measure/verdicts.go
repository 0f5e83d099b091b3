package measure

import (
	"context"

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
	if err != nil {
		return nil, err
	}
	byRole := make([][]learners.Verdicts, len(hearers))
	for h := range hearers {
		byRole[h] = make([]learners.Verdicts, len(listings))
		for i := range listings {
			byRole[h][i] = verdicts[i*len(hearers)+h]
		}
	}
	return byRole, nil
}

// acceptedShares returns, for each role, the share by weight that its hearer accepts of each agent's listing. The
// share of an empty one is NaN.
func (s *Survey) acceptedShares(
	ctx context.Context, sample []Agent, listings []*language.Listing, hearers ...role,
) ([][]float64, error) {
	verdicts, err := s.judge(ctx, sample, listings, false, hearers...)
	if err != nil {
		return nil, err
	}
	shares := make([][]float64, len(hearers))
	for i, listing := range listings {
		appendShares(shares, listing.Weights, verdicts, i)
	}
	return shares, nil
}

// wronglyAcceptedShares is acceptedShares for the part of each listing that an authority rejects.
func (s *Survey) wronglyAcceptedShares(
	ctx context.Context, sample []Agent, listings []*language.Listing, authority role, hearers ...role,
) ([][]float64, error) {
	judges := append([]role{authority}, hearers...)
	verdicts, err := s.judge(ctx, sample, listings, false, judges...)
	if err != nil {
		return nil, err
	}
	ofAuthority := verdicts[0]
	ofHearers := verdicts[1:]
	shares := make([][]float64, len(hearers))
	var weights []float64
	for i, listing := range listings {
		weights = weights[:0]
		for k, accepted := range ofAuthority[i].Accepted {
			weights = append(weights, listing.Weights[k]*float64(1-accepted))
		}
		appendShares(shares, weights, ofHearers, i)
	}
	return shares, nil
}

// appendShares adds to each role's shares the one that it accepted for an agent, whose utterances have these weights.
func appendShares(shares [][]float64, weights []float64, verdicts [][]learners.Verdicts, agent int) {
	for h := range shares {
		accepted, total := sumAccepted(weights, verdicts[h][agent])
		shares[h] = append(shares[h], accepted/total)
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
