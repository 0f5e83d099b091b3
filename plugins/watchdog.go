package plugins

import (
	"fmt"
	"sync/atomic"
	"time"

	system "github.com/shirou/gopsutil/v4/process"

	"patois/learners"
)

const (
	longestTick = 250 * time.Millisecond
	// busyShare of the idle limit must be spent on the processor. A runtime that only waits uses far less.
	busyShare = 0.02
	// Finding a plugin's children is slow, so it is done once in this many ticks.
	ticksPerSearch = 8
)

// activity counts a plugin's signs of life, other than printing.
type activity struct {
	calls atomic.Int32
	signs atomic.Uint64
}

// begin marks the start of a call, and returns the function that marks its end.
func (a *activity) begin() (end func()) {
	a.calls.Add(1)
	return func() {
		a.signs.Add(1)
		a.calls.Add(-1)
	}
}

// watch ends a process that passes a limit. It counts ticks rather than reading the clock, so a
// laptop that slept has no hung plugins when it wakes.
func watch(p *process, activity *activity, limits learners.Limits) {
	if limits == (learners.Limits{}) {
		return
	}
	tick := longestTick
	for _, limit := range []time.Duration{limits.Idle, limits.Silent} {
		if limit > 0 {
			tick = min(tick, max(limit/ticksPerSearch, time.Millisecond))
		}
	}
	ticker := time.NewTicker(tick)
	defer ticker.Stop()

	meter := meter{leader: &system.Process{Pid: int32(p.cmd.Process.Pid)}}
	var idle, silent, worked time.Duration
	var lastSigns uint64
	for ticks := 1; ; ticks++ {
		select {
		case <-p.ended:
			return
		case <-ticker.C:
		}
		cpu, memory := meter.read(ticks%ticksPerSearch == 2)
		idle, silent, worked = idle+tick, silent+tick, worked+cpu
		if signs := activity.signs.Load() + p.output.signs.Load(); signs != lastSigns || activity.calls.Load() == 0 {
			lastSigns, silent = signs, 0
		}
		if silent == 0 || float64(worked) > busyShare*float64(limits.Idle) {
			idle, worked = 0, 0
		}
		switch {
		case limits.Memory > 0 && memory > limits.Memory:
			p.end(fmt.Errorf("it used %d MB of memory, past its limit of %d MB (limits.memory)", memory/1e6, limits.Memory/1e6))
		case limits.Idle > 0 && idle >= limits.Idle:
			p.end(fmt.Errorf("it hung: for %v it did no work and gave no answer (limits.idle)", limits.Idle))
		case limits.Silent > 0 && silent >= limits.Silent:
			p.end(fmt.Errorf("it seems to have hung: for %v it gave no answer and reported no progress (limits.silent)", limits.Silent))
		}
	}
}

// A meter measures a process together with its descendants.
type meter struct {
	leader *system.Process
	family []*system.Process
	spent  map[int32]float64
}

// read returns the processor time used since the last reading, and the resident memory.
// A process that cannot be read has just ended, and counts for nothing.
func (m *meter) read(search bool) (cpu time.Duration, memory uint64) {
	if search || m.family == nil {
		m.family = []*system.Process{m.leader}
	}
	for i := 0; search && i < len(m.family); i++ {
		children, _ := m.family[i].Children()
		m.family = append(m.family, children...)
	}
	spent := make(map[int32]float64, len(m.family))
	for _, member := range m.family {
		if times, err := member.Times(); err == nil {
			spent[member.Pid] = times.User + times.System
			cpu += time.Duration(max(0, spent[member.Pid]-m.spent[member.Pid]) * float64(time.Second))
		}
		if info, err := member.MemoryInfo(); err == nil {
			memory += info.RSS
		}
	}
	m.spent = spent
	return cpu, memory
}
