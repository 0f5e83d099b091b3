package plugins

import (
	"bufio"
	"bytes"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
)

// keptBytes is how much is kept of each end of a plugin's dying words.
const keptBytes = 2000

// An output passes on what a plugin prints, and keeps the end of it to explain a death.
type output struct {
	log io.Writer
	// signs rises whenever anything is printed.
	signs atomic.Uint64

	mu     sync.Mutex
	recent []byte
	// crash is the start of a report by Go's runtime, which gives the cause and then every stack.
	crash []byte
}

func newOutput(log io.Writer) *output {
	if log == nil {
		log = io.Discard
	}
	return &output{log: log}
}

func (o *output) Write(text []byte) (int, error) {
	if len(text) == 0 {
		return 0, nil
	}
	o.signs.Add(1)
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.recent = append(o.recent, text...); len(o.recent) > keptBytes {
		o.recent = o.recent[len(o.recent)-keptBytes:]
	}
	if o.crash != nil || bytes.HasPrefix(text, []byte("panic: ")) || bytes.HasPrefix(text, []byte("fatal error: ")) {
		o.crash = append(o.crash, text[:min(len(text), keptBytes-len(o.crash))]...)
	}
	_, _ = o.log.Write(text) // a log that fails must not block the plugin
	return len(text), nil
}

func (o *output) tail() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	words := o.recent
	if o.crash != nil {
		words = o.crash
	}
	return strings.TrimSpace(strings.ToValidUTF8(string(words), ""))
}

// read copies a plugin's output until it ends, but gives greet the handshake.
func (o *output) read(printed io.Reader, greet func(line string, version int)) {
	handshake := regexp.MustCompile(`1\|(\d+)\|(unix|tcp)\|.*\n`)
	lines, greeted := bufio.NewScanner(printed), false
	// Only whole lines are passed on, as several processes share a log. Those of a progress bar end in \r.
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		o.signs.Add(1)
		end := bytes.IndexByte(data, '\n') + 1
		if end == 0 && greeted {
			end = bytes.LastIndexByte(data, '\r') + 1
		}
		if end == 0 && (atEOF || len(data) > bufio.MaxScanTokenSize/2) {
			end = len(data)
		}
		if end == 0 {
			return 0, nil, nil
		}
		return end, data[:end], nil
	})
	for lines.Scan() {
		line := lines.Bytes()
		if !greeted {
			if at := handshake.FindSubmatchIndex(line); at != nil {
				version, _ := strconv.Atoi(string(line[at[2]:at[3]])) // too many digits still give a high version
				greet(string(line[at[0]:]), version)
				line, greeted = line[:at[0]], true
			}
		}
		_, _ = o.Write(line)
	}
}
