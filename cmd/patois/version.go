package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is the version of the command and of the wheel, whose build reads it from this line.
const release = "0.2.0"

// version names the release, the commit that was built, and the compiler.
func version() string {
	settings := map[string]string{"vcs.revision": "unknown"}
	build, ok := debug.ReadBuildInfo()
	if ok {
		for _, setting := range build.Settings {
			settings[setting.Key] = setting.Value
		}
	}
	commit := fmt.Sprintf("%.12s", settings["vcs.revision"])
	if settings["vcs.modified"] == "true" {
		commit += " with changes"
	}
	return fmt.Sprintf("%s (commit %s, %s)", release, commit, runtime.Version())
}
