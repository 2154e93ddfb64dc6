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
	// Concurrency is how many copies may run. Zero means one.
	Concurrency int
	// Extensions, if set, are an importer's, so that it need not be started to ask.
	Extensions []string

	// Dir is the folder that it starts in, or "" for its empty scratch folder.
	Dir string
	// Env names the host's environment variables that it is given.
	Env []string
	// CacheDir is the folder that it keeps between runs.
	CacheDir string
	// Writable lists what it may write to besides its scratch and cache folders.
	// That is enforced where [CanConfine] is true.
	Writable []string
	// Verify, if set, is asked before each process starts. Its error is the start's.
	Verify func() error

	// Attach, if set, is the socket of a running plugin to use in place of Command.
	Attach string
	// Locate, if set, returns the file and line that configure the plugin or, given
	// the steps to one, an option of it.
	Locate func(option ...any) (path string, line int)
}

func (s Spec) optionsJSON() string {
	if len(s.Options) == 0 || string(s.Options) == "null" {
		return "{}"
	}
	return string(s.Options)
}
