package plugins

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// patience is how long to wait for something that should follow at once, such as death after a kill.
const patience = 2 * time.Second

// A process is a running plugin with its children. It is go-plugin's runner too, and shows
// go-plugin nothing but the handshake, so that a plugin may print whenever it likes.
type process struct {
	cmd    *exec.Cmd
	output *output
	// lifeline is the plugin's standard input. Nothing is written to it, and it closes when the host dies.
	lifeline  *os.File
	handshake *io.PipeReader
	version   atomic.Pointer[int]

	killing sync.Once
	reason  error
	// ended closes once the process has exited and its output has been read.
	ended chan struct{}
}

// startProcess runs cmd in a group of its own. When the host dies, a guarded one is killed even if
// it is stuck, and its temporary folder is removed.
func startProcess(cmd *exec.Cmd, output *output, guarded bool, folder string) (*process, error) {
	stdin, lifeline, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer stdin.Close()
	printed, stdout, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, lifeline.Close())
	}
	defer stdout.Close()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, stdout
	if err := startGroup(cmd, guarded, folder); err != nil {
		return nil, errors.Join(err, lifeline.Close(), printed.Close())
	}

	handshake, greet := io.Pipe()
	p := &process{cmd: cmd, output: output, lifeline: lifeline, handshake: handshake, ended: make(chan struct{})}
	drained := make(chan struct{})
	go func() {
		defer close(drained)
		output.read(printed, func(line string, version int) {
			p.version.Store(&version)
			_, _ = io.WriteString(greet, line) // it fails only after the process has ended
		})
	}()
	go func() {
		_ = cmd.Wait() // ProcessState tells
		p.end(nil)
		select {
		case <-drained:
		case <-time.After(patience): // a grandchild has left the group, and holds the pipe
		}
		_, _ = printed.Close(), greet.Close()
		close(p.ended)
	}()
	return p, nil
}

// end kills the process and its children. The first reason given is the one reported.
func (p *process) end(reason error) {
	p.killing.Do(func() {
		p.reason = reason
		killGroup(p.cmd.Process)
		_ = p.lifeline.Close()
	})
}

// endsSoon waits a little for the process to end.
func (p *process) endsSoon() bool {
	select {
	case <-p.ended:
		return true
	case <-time.After(2 * patience):
		return false
	}
}

// epitaph says why a process that has ended did so, with its last words.
func (p *process) epitaph() error {
	cause := p.reason
	if cause == nil {
		state := p.cmd.ProcessState.String()
		if state == "signal: killed" {
			state += ", as when the system runs out of memory"
		}
		cause = fmt.Errorf("its process ended (%s)", state)
	}
	if tail := p.output.tail(); tail != "" {
		return fmt.Errorf("%w, after printing:\n%s", cause, tail)
	}
	return cause
}

// greeting returns the version of the protocol in the handshake, if there was one.
func (p *process) greeting() (version int, greeted bool) {
	if version := p.version.Load(); version != nil {
		return *version, true
	}
	return 0, false
}

// The rest is go-plugin's runner.Runner.

func (p *process) Start(context.Context) error     { return nil }
func (p *process) Diagnose(context.Context) string { return "" }
func (p *process) Stdout() io.ReadCloser           { return p.handshake }
func (p *process) Stderr() io.ReadCloser           { return io.NopCloser(strings.NewReader("")) }
func (p *process) Name() string                    { return p.cmd.Path }
func (p *process) ID() string                      { return strconv.Itoa(p.cmd.Process.Pid) }

func (p *process) Wait(context.Context) error {
	<-p.ended
	return nil
}

func (p *process) Kill(context.Context) error {
	p.end(nil)
	return nil
}

func (*process) PluginToHost(network, address string) (string, string, error) {
	return network, address, nil
}

func (*process) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}
