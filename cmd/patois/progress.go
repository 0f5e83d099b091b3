package main

import (
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"patois/core/report"
	"patois/core/scheduler"
)

// showProgress draws a bar on a terminal, with the time left, until stop is called.
func showProgress(progress *scheduler.Progress, status func() string) (stop func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return func() {}
	}
	stopped := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		var bar *progressbar.ProgressBar
		timed := false
		for ticks := time.Tick(200 * time.Millisecond); ; {
			select {
			case <-stopped:
				if bar != nil {
					_ = bar.Clear()
				}
				return
			case <-ticks:
			}
			total := progress.Total.Load()
			if total == 0 {
				continue
			}
			// Until a generation is done, nothing tells how long the rest will take.
			if done := progress.Done.Load(); bar == nil || done > 0 && !timed {
				timed = done > 0
				bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetWidth(20),
					progressbar.OptionSetPredictTime(timed), progressbar.OptionShowDescriptionAtLineEnd(), progressbar.OptionSetRenderBlankState(true))
			}
			bar.Describe(describeProgress(progress, status()))
			_ = bar.Set64(min(total-1, progress.Done.Load())) // a terminal that is gone needs no bar
		}
	})
	return func() {
		close(stopped)
		drawing.Wait()
	}
}

func describeProgress(progress *scheduler.Progress, status string) string {
	text := report.Plural(int(progress.Finished.Load()), "run") + " done"
	if failed := progress.Failed.Load(); failed > 0 {
		text += fmt.Sprintf(", %d failed", failed)
	}
	if status != "" {
		text += "; " + status
	}
	return fmt.Sprintf("%.38s", text)
}
