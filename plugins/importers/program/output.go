package program

import (
	"fmt"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

const (
	maxMarkdownMiB = 32
	maxImagesMiB   = 200
	tailBytes      = 400
)

func errTooLarge() error {
	return okf.Diagnostic{
		Code: "too-large", Remedy: "split the file",
		Message: fmt.Sprintf("the program's output is over %d MiB in one file, or %d MiB in all", maxMarkdownMiB, maxImagesMiB),
	}
}

// capped keeps a program's output, and breaks its pipe once that is too long.
type capped struct {
	text []byte
	room int
}

func (c *capped) Write(p []byte) (int, error) {
	if c.room -= len(p); c.room < 0 {
		return 0, errTooLarge()
	}
	c.text = append(c.text, p...)
	return len(p), nil
}

// A tail keeps the end of a program's messages.
type tail struct{ text []byte }

func (t *tail) Write(p []byte) (int, error) {
	t.text = append(t.text, p...)
	t.text = t.text[max(len(t.text)-tailBytes, 0):]
	return len(p), nil
}

func (t *tail) quote() string {
	if text := okf.OneLine(strings.ToValidUTF8(string(t.text), "")); text != "" {
		return ": " + text
	}
	return ""
}
