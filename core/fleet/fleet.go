// Package fleet keeps plugin processes for reuse, so that each is started once and has one user at
// a time.
package fleet

import (
	"context"
	"io"
	"sync"

	"patois/learners"
)

// A Fleet lends out plugin processes. It is safe for concurrent use.
type Fleet struct {
	// Builtins are the plugins that are always at hand.
	Builtins []learners.Definition
	launch   learners.Launcher

	mutex sync.Mutex
	idle  map[berth][]learners.Plugin
	// early holds what plugins print before there is a log.
	early  []byte
	log    io.Writer
	status string
}

// A berth is what makes two processes interchangeable.
type berth struct {
	plugin, dir string
	limits      learners.Limits
}

// New returns a fleet that starts processes with launch.
func New(launch learners.Launcher, builtins ...learners.Definition) *Fleet {
	return &Fleet{Builtins: builtins, launch: launch, idle: map[berth][]learners.Plugin{}}
}

// A Loan is a process in use.
type Loan struct {
	learners.Plugin
	fleet *Fleet
	berth berth
}

// Borrow returns an idle process of that kind, or a new one.
func (f *Fleet) Borrow(ctx context.Context, spec learners.Spec) (Loan, error) {
	loan := Loan{fleet: f, berth: berth{spec.Plugin, spec.Dir, spec.Limits}}
	f.mutex.Lock()
	if idle := f.idle[loan.berth]; len(idle) > 0 {
		loan.Plugin, f.idle[loan.berth] = idle[0], idle[1:]
	}
	f.mutex.Unlock()
	if loan.Plugin != nil {
		return loan, nil
	}
	spec.Log, spec.Progress = logWriter{f}, f.setStatus
	var err error
	loan.Plugin, err = f.launch(ctx, spec)
	return loan, err
}

// Return gives the process back or, if a call to it has failed, ends it.
func (l Loan) Return(healthy bool) {
	if !healthy {
		l.Close()
		return
	}
	l.fleet.mutex.Lock()
	defer l.fleet.mutex.Unlock()
	l.fleet.idle[l.berth] = append(l.fleet.idle[l.berth], l.Plugin)
}

// Close ends the idle processes.
func (f *Fleet) Close() {
	f.mutex.Lock()
	idle := f.idle
	f.idle = map[berth][]learners.Plugin{}
	f.mutex.Unlock()
	var closing sync.WaitGroup
	for _, plugins := range idle {
		for _, plugin := range plugins {
			closing.Go(plugin.Close)
		}
	}
	closing.Wait()
}

// Status returns the latest progress that any plugin has reported.
func (f *Fleet) Status() string {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.status
}

func (f *Fleet) setStatus(status string) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.status = status
}

// LogTo sends to log whatever plugins print, starting with what they have printed so far.
func (f *Fleet) LogTo(log io.Writer) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if len(f.early) > 0 {
		_, _ = log.Write(f.early) // no run depends on its log
	}
	f.log, f.early = log, nil
}

type logWriter struct{ *Fleet }

func (w logWriter) Write(text []byte) (int, error) {
	const mostHeld = 1 << 20
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.log != nil {
		return w.log.Write(text)
	}
	if len(w.early) < mostHeld {
		w.early = append(w.early, text...)
	}
	return len(text), nil
}
