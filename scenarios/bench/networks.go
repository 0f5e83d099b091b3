package main

import (
	"fmt"
	"math"
	"os"
	"strings"
)

// corpus saves a text, and returns its path.
func (r *runner) corpus(text string) string {
	path := r.path("corpus.txt")
	check(os.WriteFile(path, []byte(text), 0o666))
	return path
}

// generate returns what one of the baselines' generators prints.
func (r *runner) generate(name string, args ...any) string {
	return run(r.python, scriptArgs(name, args...)...).output
}

// training returns the job of training one network on a corpus, with its defaults.
func training(plugin, corpus string) job {
	return job{scenario: "network.yaml"}.with("founders.corpus="+corpus, "learners.network.plugin="+plugin)
}

// pairsJob returns the job of training the SRN on so many question pairs in all. The corpus is the first
// quarter of the baseline's pairs, and the job passes over it four times.
func (r *runner) pairsJob(hidden, batch, pairs int) job {
	const epochs = 4
	corpus := r.corpus(r.generate("questions.py", "train", pairs/epochs, 1))
	// The baselines only train, so a given ratio spares the pass that would fit one.
	params := fmt.Sprintf("{hidden: %d, batch: %d, epochs: %d, accept_ratio: 0.05}", hidden, batch, epochs)
	return training("srn", corpus).with("learners.network.params=" + params)
}

// questionPairs compares the SRN with srn.py.
func questionPairs(hidden, batch, pairs int) func(*runner) result {
	return func(r *runner) result {
		return r.againstFaster(r.pairsJob(hidden, batch, pairs), func(engine string) timing {
			return r.script(pairs, "srn.py", engine, hidden, batch, pairs)
		})
	}
}

// speech returns 11,700 sentences, with about 2,400 words in a natural spread.
func speech(r *runner) string { return r.generate("speech.py", 11_700, 1) }

// questions returns 20,000 sentences with a small vocabulary: the forms of the question pairs.
func questions(r *runner) string {
	var forms strings.Builder
	for pair := range strings.Lines(r.generate("questions.py", "train", 20_000, 1)) {
		_, form, _ := strings.Cut(pair, "\t")
		forms.WriteString(form)
	}
	return forms.String()
}

// words compares a network that predicts the words of some sentences with words.py, which makes one pass
// and is timed by its rate.
func words(plugin string, sentences func(*runner) string) func(*runner) result {
	const hidden, batch, epochs = 128, 32, 20 // the defaults, for so many sentences
	return func(r *runner) result {
		text := sentences(r)
		corpus := r.corpus(text)
		work := epochs * strings.Count(text, "\n")
		return r.againstFaster(training(plugin, corpus), func(engine string) timing {
			return r.script(work, "words.py", engine, plugin, hidden, batch, corpus)
		})
	}
}

// againstFaster compares a job with the faster of a baseline's two engines. The sides start from different
// weights and lower their learning rates differently, so their losses can only be near: within a factor of
// 1.5. A network that only guessed would be off by a factor of 2 or more.
func (r *runner) againstFaster(j job, baseline func(engine string) timing) result {
	ours, jax := r.alternate(
		func() timing { return r.patois(1, j) },
		func() timing { return baseline("jax") })
	torch := baseline("torch")
	theirs := faster(jax, torch)
	loss := ours.column("loss", 0).Mean()
	return result{
		ours:   ours.seconds,
		theirs: theirs.seconds,
		evidence: fmt.Sprintf("loss %.2f; JAX %s in %.1f s, PyTorch %s in %.1f s",
			loss, jax.output, jax.seconds, torch.output, torch.seconds),
		agree: math.Abs(math.Log(loss/number(theirs.output))) < math.Log(1.5),
	}
}

func networksOnTwoCores(r *runner) result {
	j := r.pairsJob(128, 32, 60_000).with("replicates=4")
	return twoCores(j)(r)
}
