package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is the version of the command and of the wheel, whose build reads it from this line.
const release = "0.2.0"

// commit is set by the scripts that build a wheel, as the Go tool records none in a git worktree.
var commit string

// version names the release, the commit that was built, and the compiler.
func version() string {
	return fmt.Sprintf("%s (commit %s, %s)", release, cmp.Or(commit, recordedCommit()), runtime.Version())
}

// recordedCommit is what the Go tool knows of the commit.
func recordedCommit() string {
	settings := map[string]string{"vcs.revision": "unknown"}
	build, ok := debug.ReadBuildInfo()
	if ok {
		for _, setting := range build.Settings {
			settings[setting.Key] = setting.Value
		}
	}
	short := fmt.Sprintf("%.12s", settings["vcs.revision"])
	if settings["vcs.modified"] == "true" {
		return short + "-dirty"
	}
	return short
}
