package main

import (
	"encoding/csv"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"patois/core/statistics"
)

const here = "scenarios/bench"

// A lab is a scratch folder with both programs built in it.
type lab struct {
	dir, python string
	repeats     int
}

func newLab(python string, repeats int) *lab {
	dir, err := os.MkdirTemp("", "patois-bench")
	check(err)
	l := &lab{dir, python, repeats}
	run("go", "build", "-o", l.path("patois"), "./cmd/patois")
	run("g++", "-O3", "-march=native", "-std=c++17", "-o", l.path("inducer"), here+"/baselines/inducer.cpp")
	return l
}

func (l *lab) path(name string) string { return filepath.Join(l.dir, name) }

// A timed is what a side printed or wrote, and the seconds that it took.
type timed struct {
	output  string
	seconds float64
}

func run(program string, args ...string) timed {
	command := exec.Command(program, args...)
	command.Env, command.Stderr = append(os.Environ(), "OMP_NUM_THREADS=1", "PYTHONDONTWRITEBYTECODE=1"), os.Stderr
	began := time.Now()
	output, err := command.Output()
	if err != nil {
		log.Fatalf("%s: %v", command, err)
	}
	return timed{string(output), time.Since(began).Seconds()}
}

func pinned(cores int, args ...string) timed {
	return run("taskset", append([]string{"-c", fmt.Sprint("0-", cores-1)}, args...)...)
}

// A job is a scenario of this folder, with overrides.
type job []string

// patois times the whole process, from nothing to the report, and returns generations.csv.
func (l *lab) patois(cores int, j job) timed {
	out := l.path("out")
	check(os.RemoveAll(out))
	args := []string{l.path("patois"), "run", filepath.Join(here, j[0]), "--out", out}
	for _, override := range j[1:] {
		args = append(args, "--set", override)
	}
	seconds := pinned(cores, args...).seconds
	table, err := os.ReadFile(filepath.Join(out, "generations.csv"))
	check(err)
	return timed{string(table), seconds}
}

// script runs a Python baseline that prints a result and a rate, and gives the time of that much work.
func (l *lab) script(work int, name string, args ...any) timed {
	command := []string{l.python, here + "/baselines/" + name}
	for _, arg := range args {
		command = append(command, fmt.Sprint(arg))
	}
	fields := strings.Fields(pinned(1, command...).output)
	return timed{fields[0], float64(work) / number(fields[1])}
}

// alternate runs two sides in turn, and returns the fastest of each.
func (l *lab) alternate(a, b func() timed) (bestA, bestB timed) {
	bestA.seconds, bestB.seconds = math.Inf(1), math.Inf(1)
	for range l.repeats {
		bestA, bestB = faster(bestA, a()), faster(bestB, b())
	}
	return bestA, bestB
}

func faster(a, b timed) timed {
	if b.seconds < a.seconds {
		return b
	}
	return a
}

// column gathers a column of a table, from a generation on.
func (t timed) column(name string, from int) (sample statistics.Sample) {
	rows, err := csv.NewReader(strings.NewReader(t.output)).ReadAll()
	check(err)
	places := map[string]int{}
	for i, heading := range rows[0] {
		places[heading] = i
	}
	for _, row := range rows[1:] {
		if number(row[places["generation"]]) >= float64(from) {
			sample.Add(number(row[places[name]]))
		}
	}
	return sample
}

func number(text string) float64 {
	value, err := strconv.ParseFloat(text, 64)
	check(err)
	return value
}
