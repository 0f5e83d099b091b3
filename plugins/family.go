package plugins

import (
	"io/fs"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	system "github.com/shirou/gopsutil/v4/process"
)

// A family is a process with its descendants. It is safe for concurrent use. A member that cannot be
// read has just ended, and counts for nothing.
type family struct {
	// proc is Linux's /proc, which says more than gopsutil does. Elsewhere it has no files.
	proc fs.FS
	// found has the first process, and then the descendants that the latest search found.
	found atomic.Pointer[[]int32]
}

func newFamily(pid int) *family {
	f := &family{proc: os.DirFS("/proc")}
	f.found.Store(&[]int32{int32(pid)})
	return f
}

func (f *family) members() []int32 { return *f.found.Load() }

func (f *family) findDescendants() {
	childrenOf := askForChildren
	first := f.members()[0]
	stat := f.readStat(first)
	if len(stat) > 0 {
		children := f.readChildren(first)
		childrenOf = func(pid int32) []int32 { return children[pid] }
	}
	members := []int32{first}
	for i := 0; i < len(members); i++ {
		members = append(members, childrenOf(members[i])...)
	}
	f.found.Store(&members)
}

// readChildren returns the children of every process, from one pass over /proc. gopsutil would make a pass for each
// member. The first member is listed as nobody's child, so no search can go round in a circle.
func (f *family) readChildren(first int32) map[int32][]int32 {
	const parentField = 1
	entries, _ := fs.ReadDir(f.proc, ".") // it has just been read from
	children := map[int32][]int32{}
	for _, entry := range entries {
		pid, err := strconv.ParseInt(entry.Name(), 10, 32)
		if err != nil || int32(pid) == first {
			continue
		}
		fields := f.readStat(int32(pid))
		if len(fields) > parentField {
			parent, _ := strconv.ParseInt(fields[parentField], 10, 32) // the kernel writes a number
			children[int32(parent)] = append(children[int32(parent)], int32(pid))
		}
	}
	return children
}

// askForChildren works on any system, but looks through all its processes each time.
func askForChildren(pid int32) []int32 {
	children, _ := (&system.Process{Pid: pid}).Children() // one that has ended has none
	var pids []int32
	for _, child := range children {
		pids = append(pids, child.Pid)
	}
	return pids
}

// readProc returns one of a process's files in /proc, or "" if there is none.
func (f *family) readProc(pid int32, name string) string {
	data, _ := fs.ReadFile(f.proc, strconv.Itoa(int(pid))+"/"+name)
	return string(data)
}

// readStat returns the fields of a process's file stat that follow the program's name, if it has that file.
func (f *family) readStat(pid int32) []string {
	stat := f.readProc(pid, "stat")
	return strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:])
}

// processorTime returns all that a member has used. With complete, that includes its ended children.
func (f *family) processorTime(pid int32) (used time.Duration, complete bool) {
	// These are the fields utime, stime, cutime and cstime.
	const first, last, clockTick = 11, 14, 10 * time.Millisecond
	fields := f.readStat(pid)
	if len(fields) > last {
		for _, field := range fields[first : last+1] {
			ticks, _ := strconv.ParseInt(field, 10, 64) // the kernel writes a number
			used += time.Duration(ticks) * clockTick
		}
		return used, true
	}
	times, err := (&system.Process{Pid: pid}).Times()
	if err != nil {
		return 0, false
	}
	return time.Duration((times.User + times.System) * float64(time.Second)), false
}

// resident is quick to read, and never below [family.held]. It counts a shared page once for each member.
func (f *family) resident() uint64 {
	var total uint64
	for _, pid := range f.members() {
		total += residentIn(pid)
	}
	return total
}

func residentIn(pid int32) uint64 {
	info, err := (&system.Process{Pid: pid}).MemoryInfo()
	if err != nil {
		return 0
	}
	return info.RSS
}

// held returns the bytes of memory that ending the family would free. It divides each shared page among
// its users, and leaves out the pages of files, which the system can drop. It takes about 10 ms a gigabyte.
func (f *family) held() uint64 {
	var total uint64
	for _, pid := range f.members() {
		sizes := parseSizes(f.readProc(pid, "smaps_rollup"))
		if len(sizes) == 0 {
			total += residentIn(pid)
		}
		total += sizes["Pss"] - sizes["Pss_File"]
	}
	return total
}

// parseSizes returns the bytes of each line such as "Pss:  337 kB", by its name.
func parseSizes(text string) map[string]uint64 {
	sizes := map[string]uint64{}
	for line := range strings.Lines(text) {
		name, value, _ := strings.Cut(line, ":")
		kilobytes, err := strconv.ParseUint(strings.Trim(value, " kB\n"), 10, 64)
		if err == nil {
			sizes[name] = kilobytes << 10
		}
	}
	return sizes
}
