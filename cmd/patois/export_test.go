package main

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"patois/learners/language"
)

// A script that sets HEEDED has one more built-in learner, heedless. It is rote, on only so many sentences.
func init() {
	heeded, unset := strconv.Atoi(os.Getenv("HEEDED"))
	if unset != nil {
		return
	}
	addRoteVariant("heedless", func(heard []*language.Utterance) ([]*language.Utterance, error) {
		return heard[:min(len(heard), heeded)], nil
	})
}

func TestExportSaysWhyAFormat1FolderCannotBeReplayed(t *testing.T) {
	t.Parallel()
	output, err := exec.Command("patois", "export", "../../core/results/testdata/format-1", "agents").CombinedOutput()
	exit, exited := errors.AsType[*exec.ExitError](err)
	if !exited || exit.ExitCode() != exitBadInput || !strings.Contains(string(output), "an earlier release") {
		t.Errorf("%v: %s", err, output)
	}
}
