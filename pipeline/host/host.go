// Package host runs plugins as subprocesses, on hashicorp/go-plugin.
//
// A process starts on first use and stays up. The host gives each call a
// deadline, replaces a process that crashes or hangs, and finds the document
// that caused it. No process outlives the host.
package host

import (
	"encoding/json"
	"errors"
	"time"
)

// DefaultTimeout is the timeout of a [Spec] that gives none.
const DefaultTimeout = 30 * time.Second

// ErrClosed is returned by calls that overlap or follow Close.
var ErrClosed = errors.New("the plugins have been stopped")

// A Spec says how to run a plugin.
type Spec struct {
	// Name stands for the plugin in reports.
	Name string
	// Command is the program and its arguments. No shell reads it.
	Command []string
	// Options is a JSON object, or empty.
	Options json.RawMessage
	// Timeout bounds the start and each call. Zero means [DefaultTimeout].
	Timeout time.Duration
}

func (s Spec) optionsJSON() string {
	if len(s.Options) == 0 || string(s.Options) == "null" {
		return "{}"
	}
	return string(s.Options)
}
