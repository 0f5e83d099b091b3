package results

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"patois/core/plan"
)

// An index says where each run that has ended has its last record.
type index struct {
	journals []journal
	ends     map[[plan.KeySize]byte][]ending
	// others names the files of the runs folder that are not journals.
	others []string
}

type journal struct {
	path string
	// sound is the length of the part that can be read.
	sound int64
}

type ending struct {
	offset  int64
	journal int32
	state   State
}

// readIndex reads the journals in the order that they were begun.
func readIndex(dir string) (*index, error) {
	x := &index{ends: map[[plan.KeySize]byte][]ending{}}
	entries, err := os.ReadDir(filepath.Join(dir, runsFolder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), journalSuffix) {
			x.others = append(x.others, entry.Name())
			continue
		}
		j := journal{path: filepath.Join(dir, runsFolder, entry.Name())}
		if j.sound, err = scan(j.path, x.add); err != nil {
			return nil, err
		}
		x.journals = append(x.journals, j)
	}
	return x, nil
}

// add keeps a run's first success or, failing that, its latest failure.
func (x *index) add(r record, offset int64) {
	if r.state == Missing {
		return
	}
	ends := x.ends[r.key]
	if r.replicate >= len(ends) {
		ends = append(ends, make([]ending, r.replicate+1-len(ends))...)
		x.ends[r.key] = ends
	}
	if ends[r.replicate].state != Done {
		ends[r.replicate] = ending{offset, int32(len(x.journals)), r.state}
	}
}

func (x *index) ending(key string, replicate int) ending {
	if ends := x.ends[keyBytes(key)]; replicate < len(ends) {
		return ends[replicate]
	}
	return ending{}
}

// lastDone returns the highest replicate of an experiment that is done, or -1.
func (x *index) lastDone(key string) int {
	ends := x.ends[keyBytes(key)]
	last := len(ends) - 1
	for last >= 0 && ends[last].state != Done {
		last--
	}
	return last
}
