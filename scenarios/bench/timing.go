package main

import (
	"encoding/csv"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"patois/core/statistics"
)

// These folders are given from the top of the checkout.
const (
	benchDir     = "scenarios/bench/"
	baselinesDir = benchDir + "baselines/"
)

// A runner times patois and the baselines.
type runner struct {
	// dir is a temporary folder, for the programs that it builds and what they write.
	dir     string
	python  string
	repeats int
}

// newRunner builds patois and the C++ inducer.
func newRunner(python string, repeats int) *runner {
	dir, err := os.MkdirTemp("", "patois-bench")
	check(err)
	r := &runner{dir: dir, python: python, repeats: repeats}
	run("go", "build", "-o", r.path("patois"), "./cmd/patois")
	run("g++", "-O3", "-march=native", "-std=c++17", "-o", r.path("inducer"), baselinesDir+"inducer.cpp")
	return r
}

func (r *runner) path(name string) string { return filepath.Join(r.dir, name) }

// A timing is what a program printed or wrote, and the seconds that it took.
type timing struct {
	output  string
	seconds float64
}

func run(program string, args ...string) timing {
	command := exec.Command(program, args...)
	command.Env = append(os.Environ(), "OMP_NUM_THREADS=1", "PYTHONDONTWRITEBYTECODE=1")
	command.Stderr = os.Stderr
	began := time.Now()
	output, err := command.Output()
	if err != nil {
		log.Fatalf("%s: %v", command, err)
	}
	return timing{string(output), time.Since(began).Seconds()}
}

// runOnCores is run, with the program confined to the machine's first cores.
func runOnCores(cores int, program string, args ...string) timing {
	tasksetArgs := []string{"-c", fmt.Sprint("0-", cores-1), program}
	return run("taskset", append(tasksetArgs, args...)...)
}

// A job is a scenario of this folder, with overrides as --set takes them.
type job struct {
	scenario  string
	overrides []string
}

// with returns the job with more overrides.
func (j job) with(overrides ...string) job {
	return job{j.scenario, slices.Concat(j.overrides, overrides)}
}

// patois times the whole process, from nothing to the report. The output is generations.csv.
func (r *runner) patois(cores int, j job) timing {
	out := r.path("out")
	check(os.RemoveAll(out))
	args := []string{"run", benchDir + j.scenario, "--out", out}
	for _, override := range j.overrides {
		args = append(args, "--set", override)
	}
	seconds := runOnCores(cores, r.path("patois"), args...).seconds
	table, err := os.ReadFile(filepath.Join(out, "generations.csv"))
	check(err)
	return timing{string(table), seconds}
}

// script runs a Python baseline, which prints its result and its units of work a second. It returns
// that result, and the time that so many units would take.
func (r *runner) script(work int, name string, args ...any) timing {
	printed := strings.Fields(runOnCores(1, r.python, scriptArgs(name, args...)...).output)
	rate := number(printed[1])
	return timing{printed[0], float64(work) / rate}
}

// scriptArgs returns what Python needs to run a script of the baselines.
func scriptArgs(name string, args ...any) []string {
	texts := []string{baselinesDir + name}
	for _, arg := range args {
		texts = append(texts, fmt.Sprint(arg))
	}
	return texts
}

// alternate runs two sides in turn, and returns the fastest timing of each.
func (r *runner) alternate(a, b func() timing) (timing, timing) {
	bestA := timing{seconds: math.Inf(1)}
	bestB := bestA
	for range r.repeats {
		bestA = faster(bestA, a())
		bestB = faster(bestB, b())
	}
	return bestA, bestB
}

func faster(a, b timing) timing {
	if b.seconds < a.seconds {
		return b
	}
	return a
}

// column reads the output as a CSV table, and gathers one of its columns from a generation on.
func (t timing) column(name string, from int) statistics.Sample {
	rows, err := csv.NewReader(strings.NewReader(t.output)).ReadAll()
	check(err)
	generation := slices.Index(rows[0], "generation")
	wanted := slices.Index(rows[0], name)
	if generation < 0 || wanted < 0 {
		log.Fatalf("the table needs the columns generation and %s, and has %q", name, rows[0])
	}
	var sample statistics.Sample
	for _, row := range rows[1:] {
		if number(row[generation]) >= float64(from) {
			sample.Add(number(row[wanted]))
		}
	}
	return sample
}

func number(text string) float64 {
	value, err := strconv.ParseFloat(text, 64)
	check(err)
	return value
}
