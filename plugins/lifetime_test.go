package plugins

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	system "github.com/shirou/gopsutil/v4/process"

	"patois/internal/pythontest"
	"patois/learners"
)

const hostVariable = "PATOIS_TEST_HOST"

// actAsHostIfAsked starts the plugin that the variable names, and makes a call that never ends.
func actAsHostIfAsked() {
	name := os.Getenv(hostVariable)
	if name == "" {
		return
	}
	ctx := context.Background()
	plugin, err := host.Launch(ctx, learners.Spec{Plugin: name, Dir: ".", Log: os.Stdout})
	if err != nil {
		panic(err)
	}
	pool, err := plugin.Open(ctx, learners.Setup{Params: []byte(`{"deed": "spin"}`)}, 1)
	if err != nil {
		panic(err)
	}
	if !strings.HasSuffix(name, ".py") {
		fmt.Println("stuck")
	}
	panic(pool.Learn(ctx, lesson()))
}

// script writes a shell script as ./learner, in which $SELF is this test binary.
func script(t *testing.T, text string) learners.Spec {
	if runtime.GOOS == "windows" {
		t.Skip("it needs a Unix shell")
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	pythontest.Write(t, dir, "learner", fmt.Sprintf("#!/bin/sh\nSELF='%s'\n%s\n", self, text))
	return learners.Spec{Plugin: "./learner", Dir: dir}
}

func descendants(pid int) []*system.Process {
	f := newFamily(pid)
	f.findDescendants()
	var processes []*system.Process
	for _, member := range f.members()[1:] {
		process, err := system.NewProcess(member)
		if err == nil {
			processes = append(processes, process)
		}
	}
	return processes
}

func awaitDeaths(t *testing.T, processes []*system.Process) {
	for _, p := range processes {
		t.Cleanup(func() {
			if t.Failed() {
				_ = p.Kill()
			}
		})
	}
	for _, p := range processes {
		eventually(t, fmt.Sprint("process ", p.Pid, " has ended"), func() bool {
			status, err := p.Status()
			return err != nil || slices.Contains(status, system.Zombie)
		})
	}
}

func TestNoPluginOutlivesItsHost(t *testing.T) {
	for name, plugin := range map[string]func(*testing.T) learners.Spec{
		"built in": func(t *testing.T) learners.Spec { return learners.Spec{Plugin: "unruly", Dir: t.TempDir()} },
		"behind a wrapper, with a child": func(t *testing.T) learners.Spec {
			return script(t, `sleep 60 & PATOIS_BUILTIN=unruly "$SELF"; sleep 60`)
		},
		"Python holding the GIL": func(t *testing.T) learners.Spec {
			pythontest.Need(t)
			return learners.Spec{Plugin: "./unruly.py", Dir: "testdata"}
		},
	} {
		for _, signal := range []os.Signal{os.Kill, os.Interrupt} {
			t.Run(name+"/"+signal.String(), func(t *testing.T) {
				if runtime.GOOS == "windows" && signal == os.Interrupt {
					t.Skip("Windows cannot send it")
				}
				spec := plugin(t)
				printed := new(log)
				sockets, err := os.MkdirTemp(socketRoot(), "t")
				if err != nil {
					t.Fatal(err)
				}
				self, _ := os.Executable()
				cmd := exec.Command(self)
				cmd.Dir = spec.Dir
				cmd.Stdout = printed
				cmd.Stderr = printed
				cmd.Env = append(os.Environ(), hostVariable+"="+spec.Plugin, "TMPDIR="+sockets)
				if err := cmd.Start(); err != nil {
					t.Fatal(err)
				}
				defer func() {
					_ = cmd.Process.Kill()
					_ = cmd.Wait()
				}()
				eventually(t, "the plugin is stuck", func() bool { return strings.Contains(printed.String(), "stuck") })
				family := descendants(cmd.Process.Pid)
				err = cmd.Process.Signal(signal)
				if err != nil || len(family) == 0 {
					t.Fatalf("%d descendants: %v", len(family), err)
				}
				awaitDeaths(t, family)
				if err := os.Remove(sockets); err != nil {
					t.Errorf("files were left behind: %v", err)
				}
			})
		}
	}
}

func TestCloseEndsAFrozenPluginWhoseChildHoldsItsOutput(t *testing.T) {
	plugin := launch(t, script(t, `sleep 60 & PATOIS_BUILTIN=rote exec "$SELF"`))
	leader := &system.Process{Pid: int32(plugin.(*client).process.cmd.Process.Pid)}
	family := append(descendants(int(leader.Pid)), leader)
	err := leader.Suspend()
	if err != nil || len(family) != 2 {
		t.Fatalf("%d processes: %v", len(family), err)
	}
	plugin.Close()
	awaitDeaths(t, family)
}

func TestAPluginMayPrintBeforeItsHandshake(t *testing.T) {
	spec := script(t, `echo 'a|b|c|d|e'; echo warning >&2; printf 'step 1'; PATOIS_BUILTIN=rote exec "$SELF"`)
	printed := new(log)
	spec.Log = printed
	launch(t, spec).Close()
	if got := printed.String(); got != "a|b|c|d|e\nwarning\nstep 1" {
		t.Errorf("the log holds %q", got)
	}
}

func TestTheSocketIsInAPrivateFolderThatGoesOnceConnected(t *testing.T) {
	spec := script(t, `ls -ld "$PLUGIN_UNIX_SOCKET_DIR"; PATOIS_BUILTIN=rote exec "$SELF"`)
	printed := new(log)
	spec.Log = printed
	launch(t, spec)
	listing := strings.Fields(printed.String())
	_, err := os.Stat(listing[len(listing)-1])
	if !strings.HasPrefix(listing[0], "drwx------") || !errors.Is(err, os.ErrNotExist) {
		t.Errorf("%v: %v", listing, err)
	}
}

func TestAPluginThatDoesNotStart(t *testing.T) {
	for text, want := range map[string][]string{
		"echo no licence; exit 4": {"./learner did not start", "exit status 4", "no licence"},
		"echo '1|" + strconv.Itoa(Protocol+1) + "|unix|none|grpc|'; sleep 60": {"upgrade patois"},
		"echo '1|" + strconv.Itoa(Protocol-1) + "|unix|none|grpc|'; sleep 60": {"upgrade the plugin's SDK"},
		"echo '1|1|tcp|127.0.0.1:0|grpc|'; sleep 60":                          {"other users"},
		"sleep 60": {"hung"},
	} {
		spec := script(t, text)
		if text == "sleep 60" {
			spec.Limits.Idle = 100 * time.Millisecond
		}
		_, err := host.Launch(t.Context(), spec)
		wantError(t, err, want...)
	}

	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := host.Launch(ctx, script(t, "sleep 60")); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestAnExecutableOnPathIsFingerprintedByItsBytes(t *testing.T) {
	fingerprints := map[string]bool{}
	for _, comment := range []string{"# one", "# one", "# two"} {
		dir := script(t, `PATOIS_BUILTIN=rote exec "$SELF" `+comment).Dir
		if err := os.Rename(filepath.Join(dir, "learner"), filepath.Join(dir, pathPrefix+"mine")); err != nil {
			t.Fatal(err)
		}
		t.Setenv("PATH", dir)
		if !slices.Contains(host.Names(), "mine") {
			t.Errorf("the learners are %v", host.Names())
		}
		fingerprints[launch(t, learners.Spec{Plugin: "mine"}).Card().Fingerprint] = true
	}
	if len(fingerprints) != 2 {
		t.Errorf("got %v", fingerprints)
	}
}
