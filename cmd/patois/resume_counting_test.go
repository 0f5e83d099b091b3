package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/rote"
)

// A script that sets LESSONS has one more built-in learner, counting. It is rote, but adds a line
// to the file of that name whenever it learns, and prints one. It fails once the file holds more
// lines than MOST_LESSONS, if that is set.
func init() {
	if os.Getenv("LESSONS") == "" {
		return
	}
	addRoteVariant("counting", countLesson)
}

// addRoteVariant adds a built-in learner that is rote, on what prepare makes of each lesson.
func addRoteVariant(name string, prepare func([]*language.Utterance) ([]*language.Utterance, error)) {
	variant := rote.Plugin
	variant.Name = name
	variant.Open = func(setup learners.Setup) (learners.Learner, error) {
		learner, err := rote.Plugin.Open(setup)
		return roteVariant{learner, learner.(learners.Restorer), prepare}, err
	}
	host.Builtins = append(host.Builtins, variant)
	runner.Launch = host.Launch
}

type roteVariant struct {
	rote learners.Learner
	learners.Restorer
	prepare func([]*language.Utterance) ([]*language.Utterance, error)
}

func (l roteVariant) Learn(
	ctx context.Context, heard []*language.Utterance, rng *random.Stream,
) (learners.Speaker, error) {
	heard, err := l.prepare(heard)
	if err != nil {
		return nil, err
	}
	return l.rote.Learn(ctx, heard, rng)
}

func countLesson(heard []*language.Utterance) ([]*language.Utterance, error) {
	fmt.Fprintln(os.Stderr, "a lesson")
	file, err := os.OpenFile(os.Getenv("LESSONS"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if _, err := fmt.Fprintln(file, "lesson"); err != nil {
		return nil, err
	}
	lessons, err := os.ReadFile(file.Name())
	if err != nil {
		return nil, err
	}
	most, unset := strconv.Atoi(os.Getenv("MOST_LESSONS"))
	if unset == nil && strings.Count(string(lessons), "\n") > most {
		return nil, errors.New("one lesson too many")
	}
	return heard, nil
}
