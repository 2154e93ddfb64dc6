package host

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"sync"
)

const (
	maxHandshakeBytes = 4 << 10
	// tailBytes is enough to reach back over a Go traceback to its cause.
	tailBytes = 128 << 10
	tailLines = 4
)

// firstLine splits a plugin's stdout into the handshake and the rest, so that
// nothing it prints later can block it or the host.
type firstLine struct {
	line    io.WriteCloser // nil once the line is complete
	written int
	rest    io.Writer
}

func (w *firstLine) Write(p []byte) (int, error) {
	rest := p
	if w.line != nil {
		var line []byte
		var ended bool
		line, rest, ended = bytes.Cut(p, []byte("\n"))
		n, _ := w.line.Write(line[:min(len(line), maxHandshakeBytes-w.written)])
		if w.written += n; ended || w.written == maxHandshakeBytes {
			_ = w.line.Close()
			w.line = nil
		}
	}
	_, err := w.rest.Write(rest)
	return len(p), err
}

// A tail keeps the end of a plugin's output.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, p...)
	if len(t.text) > 2*tailBytes {
		t.text = slices.Delete(t.text, 0, len(t.text)-tailBytes)
	}
	return len(p), nil
}

// lastWords returns the end of a sentence that quotes the last lines, or "".
// Go states the cause of a crash above its traceback, so there they start from it.
func (t *tail) lastWords() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	lines := strings.FieldsFunc(string(t.text), func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) == 0 {
		return ""
	}
	start := slices.IndexFunc(lines, func(line string) bool {
		return strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ")
	})
	if start < 0 {
		start = max(0, len(lines)-tailLines)
	}
	lines = lines[start:min(len(lines), start+tailLines)]
	for i, line := range lines {
		lines[i] = printable(line, maxTextBytes/(tailLines+1))
	}
	return ", after printing: " + strings.Join(lines, " | ")
}
