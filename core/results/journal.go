package results

import (
	"bufio"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"slices"

	"patois/core/plan"
	"patois/core/scheduler"
)

// A journal is a file of records, each a part of a run. A record is, in little-endian order:
//
//	4  the length of all after the checksum
//	4  the CRC-32C of the same
//	16 the experiment's key
//	4  the replicate
//	1  the state
//	8  the offset of the run's previous record in this file, or -1
//	8  the seconds taken
//	4  the length of the notes
//	   the notes, as JSON
//	   the rows, as 8-byte floating-point numbers
//
// Reading stops at the first record that is cut short or damaged.
const (
	journalSuffix = ".journal"
	frameSize     = 8
	headerSize    = plan.KeySize + 4 + 1 + 8 + 8 + 4
	noRecord      = -1
)

// A State is how far a run has come. Of several attempts, the one with the highest counts.
type State uint8

// The states.
const (
	Missing State = iota
	Failed
	Done
)

type record struct {
	key       [plan.KeySize]byte
	replicate int
	state     State
	previous  int64
	seconds   float64
	// notes and rows are as stored.
	notes, rows []byte
}

type notes struct {
	Glimpses []scheduler.Glimpse `json:"glimpses,omitempty"`
	Failure  *scheduler.Failure  `json:"failure,omitempty"`
}

var (
	order      = binary.LittleEndian
	errDamaged = errors.New("damaged record")
)

func checksum(data []byte) uint32 { return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)) }

func keyBytes(key string) (bytes [plan.KeySize]byte) {
	decoded, _ := hex.DecodeString(key) // a malformed key matches no record
	copy(bytes[:], decoded)
	return bytes
}

// fill sets what the record takes from a part.
func (r *record) fill(part scheduler.Part) (err error) {
	r.seconds, r.notes, r.rows = part.Seconds, nil, slices.Grow(r.rows[:0], 8*len(part.Rows))
	for _, value := range part.Rows {
		r.rows = order.AppendUint64(r.rows, math.Float64bits(value))
	}
	if part.Done {
		r.state = Done
	} else if part.Failure != nil {
		r.state = Failed
	}
	if part.Glimpses != nil || part.Failure != nil {
		r.notes, err = json.Marshal(notes{part.Glimpses, part.Failure})
	}
	return err
}

func (r record) appendTo(data []byte) []byte {
	start := len(data)
	data = append(append(data, make([]byte, frameSize)...), r.key[:]...)
	data = append(order.AppendUint32(data, uint32(r.replicate)), byte(r.state))
	data = order.AppendUint64(order.AppendUint64(data, uint64(r.previous)), math.Float64bits(r.seconds))
	data = append(append(order.AppendUint32(data, uint32(len(r.notes))), r.notes...), r.rows...)
	body := data[start+frameSize:]
	order.PutUint32(data[start:], uint32(len(body)))
	order.PutUint32(data[start+4:], checksum(body))
	return data
}

// readRecord reads from a journal that has at most left bytes to go. The record points into buffer.
func readRecord(from io.Reader, left int64, buffer *[]byte) (r record, size int64, _ error) {
	fill := func(n int) error {
		*buffer = slices.Grow((*buffer)[:0], n)[:n]
		_, err := io.ReadFull(from, *buffer)
		return err
	}
	if left < frameSize+headerSize {
		return r, 0, errDamaged
	}
	if err := fill(frameSize); err != nil {
		return r, 0, err
	}
	length, sum := int64(order.Uint32(*buffer)), order.Uint32((*buffer)[4:])
	if length < headerSize || length > left-frameSize {
		return r, 0, errDamaged
	}
	if err := fill(int(length)); err != nil {
		return r, 0, err
	}
	body := *buffer
	header, rest := body[plan.KeySize:headerSize], body[headerSize:]
	notes := int(order.Uint32(header[21:]))
	if checksum(body) != sum || notes > len(rest) {
		return r, 0, errDamaged
	}
	return record{
		key: [plan.KeySize]byte(body), replicate: int(order.Uint32(header)), state: State(header[4]),
		previous: int64(order.Uint64(header[5:])), seconds: math.Float64frombits(order.Uint64(header[13:])),
		notes: rest[:notes], rows: rest[notes:],
	}, frameSize + length, nil
}

// scan calls found with each sound record of a journal, and returns how many bytes those take.
func scan(path string, found func(r record, offset int64)) (sound int64, _ error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return 0, err
	}
	var buffer []byte
	for reader := bufio.NewReaderSize(file, 1<<16); ; {
		r, size, err := readRecord(reader, info.Size()-sound, &buffer)
		if errors.Is(err, errDamaged) {
			return sound, nil
		} else if err != nil {
			return 0, fmt.Errorf("reading %s: %w", path, err)
		}
		found(r, sound)
		sound += size
	}
}

// A cursor reads records from journals, and keeps the latest one open.
type cursor struct {
	file   *os.File
	buffer []byte
}

// chain calls use with each record of a run in order, given the offset of its last.
func (c *cursor) chain(j journal, last int64, use func(record) error) error {
	var offsets []int64
	r, err := c.read(j, last)
	for at := last; err == nil && r.previous != noRecord; r, err = c.read(j, at) {
		if r.previous >= at {
			return errDamaged
		}
		offsets, at = append(offsets, at), r.previous
	}
	for err == nil {
		if err = use(r); err != nil || len(offsets) == 0 {
			break
		}
		r, err = c.read(j, offsets[len(offsets)-1])
		offsets = offsets[:len(offsets)-1]
	}
	return err
}

func (c *cursor) read(j journal, offset int64) (r record, err error) {
	if c.file == nil || c.file.Name() != j.path {
		c.close()
		if c.file, err = os.Open(j.path); err != nil {
			return r, err
		}
	}
	if r, _, err = readRecord(io.NewSectionReader(c.file, offset, j.sound-offset), j.sound-offset, &c.buffer); err != nil {
		err = fmt.Errorf("reading %s: %w", j.path, err)
	}
	return r, err
}

func (c *cursor) close() {
	if c.file != nil {
		_ = c.file.Close() // it was only read
		c.file = nil
	}
}
