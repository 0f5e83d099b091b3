package main

import (
	"encoding/json"
	"fmt"
	"os"

	"patois/core/scheduler"
)

// sendsEvents says that another program shows the notices and the progress, as the Python package does.
// Each is then an event on standard error.
var sendsEvents = os.Getenv("PATOIS_EVENTS") != ""

// sendEvent writes a line of "event " and a JSON object.
func sendEvent(fields map[string]any) {
	text, _ := json.Marshal(fields) // text and whole numbers cannot fail
	fmt.Fprintf(os.Stderr, "event %s\n", text)
}

// notify tells the user something at once.
func notify(notice string) {
	if sendsEvents {
		sendEvent(map[string]any{"notice": notice})
		return
	}
	fmt.Fprintln(os.Stderr, notice)
}

// progressEvents is the [progressView] of a command that sends events.
type progressEvents struct{}

func (progressEvents) draw(progress *scheduler.Progress, status string) {
	sendEvent(map[string]any{
		"done":   progress.Done.Load(),
		"total":  progress.Total.Load(),
		"status": describeProgress(progress, status),
	})
}

func (progressEvents) clear() {}
