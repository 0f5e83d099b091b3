package results

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strconv"

	"patois/core/record"
)

// A file of speakers has the latest snapshot of a run: a checkpoint while the run is unfinished, and
// then its last speakers. It is lines of JSON, compressed by gzip, which has a checksum. The first is
// a [speakersHeader]. Each other is the description of an agent, by place, the latest generation first.
const speakersSuffix = ".speakers"

// A speakersHeader says whose speakers a file has.
type speakersHeader struct {
	Key       string
	Replicate int
	// Journal and Offset locate the entry that the run had reached.
	Journal  string
	Offset   int64
	Snapshot *record.Snapshot
}

func speakersName(key string, replicate int) string {
	return key + "-" + strconv.Itoa(replicate) + speakersSuffix
}

// saveSpeakers stores a snapshot of a run that has reached the entry at an offset.
func (w *writer) saveSpeakers(key string, replicate int, offset int64, snapshot *record.Snapshot) error {
	if err := w.sync(); err != nil {
		return err
	}
	header := speakersHeader{key, replicate, w.name + journalSuffix, offset, snapshot}
	return WriteFile(w.path(speakersName(key, replicate)), func(file io.Writer) error {
		return writeSpeakers(&sparingWriter{file: file, folder: w.folder}, header)
	})
}

func writeSpeakers(file io.Writer, header speakersHeader) error {
	compressor, err := gzip.NewWriterLevel(file, gzip.BestSpeed)
	if err != nil {
		return err
	}
	lines := json.NewEncoder(compressor)
	if err := lines.Encode(header); err != nil {
		return err
	}
	for snapshot := header.Snapshot; snapshot != nil; snapshot = snapshot.Previous {
		for description, err := range snapshot.Descriptions {
			if err != nil {
				return err
			}
			if err := lines.Encode(description); err != nil {
				return err
			}
		}
	}
	return compressor.Close()
}

// KeptSpeakers returns the latest stored speakers of a finished run from which a generation can be
// made and measured, or nil.
func (f *Folder) KeptSpeakers(c record.Condition, replicate, generation int) *record.Snapshot {
	var best *record.Snapshot
	for _, key := range f.sameIdentity(c.Experiment) {
		if f.Experiments[key].Generations > generation { // a finished run keeps only its last speakers
			continue
		}
		snapshot, _ := f.index.furthest(key, replicate)
		if snapshot == nil || snapshot.Generation == generation && !snapshot.Measurable() {
			continue
		}
		if best == nil || snapshot.Generation > best.Generation {
			best = snapshot
		}
	}
	return best
}

// furthest returns a run's snapshot, or nil, and the furthest entry that the run is known to have
// reached: the end of the finished run, or else the snapshot's. The entry has no journal if there is
// none. A damaged file of speakers counts as none.
func (x *index) furthest(key string, replicate int) (*record.Snapshot, ending) {
	var end ending
	if x.done(key, replicate) {
		end = x.ending(key, replicate)
	}
	if !x.hasSpeakers([]string{key}, replicate) {
		return nil, end
	}
	header, err := readSpeakers(filepath.Join(x.folder, speakersName(key, replicate)))
	if err != nil || header.Key != key || header.Replicate != replicate {
		return nil, end
	}
	if end.journal == nil {
		end = ending{journal: x.journals[header.Journal], offset: header.Offset}
	}
	return header.Snapshot, end
}

// readSpeakers checks a file of speakers and returns its header, whose snapshot reads the file again
// for its descriptions.
func readSpeakers(path string) (speakersHeader, error) {
	var header speakersHeader
	var first string
	lines := 0
	for line, err := range gzipLines(path) {
		if err != nil {
			return header, err
		}
		if lines == 0 {
			first = string(line)
		}
		lines++
	}
	if err := json.Unmarshal([]byte(first), &header); err != nil {
		return header, err
	}
	from := 1
	for snapshot := header.Snapshot; snapshot != nil; snapshot = snapshot.Previous {
		to := from + len(snapshot.Kinds)
		snapshot.Descriptions = readDescriptions(path, first, from, to)
		from = to
	}
	if header.Snapshot == nil || header.Snapshot.Generation < 0 || from != lines {
		return header, fmt.Errorf("%s is not a file of speakers", path)
	}
	return header, nil
}

// readDescriptions yields those in the lines [from, to) of a file of speakers, provided that it still
// has the same header.
func readDescriptions(path, header string, from, to int) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		number := -1
		for line, err := range gzipLines(path) {
			number++
			var description string
			switch {
			case err != nil:
			case number == 0 && string(line) != header:
				err = fmt.Errorf("%s has been replaced", path)
			case from <= number && number < to:
				err = json.Unmarshal(line, &description)
			default:
				continue
			}
			if !yield(description, err) || err != nil {
				return
			}
		}
	}
}

// gzipLines yields each line of a compressed file, until an error. The checksum is verified at the end.
func gzipLines(path string) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		file, err := os.Open(path)
		if err != nil {
			yield(nil, err)
			return
		}
		defer file.Close()
		decompressor, err := gzip.NewReader(file)
		if err != nil {
			yield(nil, err)
			return
		}
		lines := bufio.NewReader(decompressor)
		for {
			line, err := lines.ReadBytes('\n')
			if errors.Is(err, io.EOF) || !yield(line, err) || err != nil {
				return
			}
		}
	}
}
