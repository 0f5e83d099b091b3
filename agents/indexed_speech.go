package agents

import "patois/learners"

// indexedSpeech knows where each passage starts.
type indexedSpeech struct {
	learners.Speech
	starts []uint32
}

func indexSpeech(speech learners.Speech) indexedSpeech {
	starts := make([]uint32, len(speech.Counts)+1)
	for i, count := range speech.Counts {
		starts[i+1] = starts[i] + count
	}
	return indexedSpeech{speech, starts}
}

// utterances returns the numbers of the utterances in some passages.
func (s indexedSpeech) utterances(passages []uint32) (numbers []uint32) {
	for _, i := range passages {
		for n := s.starts[i]; n < s.starts[i+1]; n++ {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// pick returns the speech of some passages.
func (s indexedSpeech) pick(passages []uint32) learners.Speech {
	picked := learners.Speech{Counts: learners.AppendPicked(nil, s.Counts, passages)}
	if len(s.Speakers) == 0 {
		picked.Given = learners.AppendPicked(nil, s.Given, s.utterances(passages))
		return picked
	}
	picked.Speakers = learners.AppendPicked(nil, s.Speakers, passages)
	picked.Seeds = learners.AppendPicked(nil, s.Seeds, passages)
	if len(s.Meanings) > 0 {
		picked.Meanings = learners.AppendPicked(nil, s.Meanings, s.utterances(passages))
	}
	return picked
}
