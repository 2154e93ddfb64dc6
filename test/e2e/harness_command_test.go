package e2e

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"
)

// A wiki is a root, with a user of its own who runs commands in it.
type wiki struct {
	folder
	// home holds the user's cache and configuration.
	home folder
	// dir and env are the commands' working folder and extra variables.
	dir string
	env []string
}

func newWiki(t *testing.T, content files) *wiki {
	t.Helper()
	dependOnSources()
	root := newFolder(t, content)
	return &wiki{folder: root, home: newFolder(t, nil), dir: root.root}
}

// ingested returns a wiki whose sources have been ingested.
func ingested(t *testing.T, content files) *wiki {
	t.Helper()
	w := newWiki(t, content)
	w.ingest(0)
	return w
}

// dropState leaves what a fresh clone would have.
func (w *wiki) dropState() {
	w.home = newFolder(w.t, nil)
	w.remove(".okfwiki")
}

func (w *wiki) command(arguments ...string) *exec.Cmd {
	command := exec.Command(binary, arguments...)
	command.Dir = w.dir
	command.Env = append(command.Environ(), "WIKI_ROOT=", "KNOWLEDGE_LIBRARY_ROOT=", "PORT=", "GOGC=", "GORACE=atexit_sleep_ms=0")
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "USERPROFILE", "LocalAppData", "AppData"} {
		command.Env = append(command.Env, name+"="+w.home.root)
	}
	command.Env = append(command.Env, w.env...)
	return command
}

// A process is a running command. It ends with its test at the latest.
type process struct {
	*os.Process
	t              *testing.T
	stdin          io.WriteCloser
	stdout, stderr output
	exited         chan struct{}
	status         int
}

func (w *wiki) start(arguments ...string) *process {
	w.t.Helper()
	return w.launch(w.command(arguments...))
}

func (w *wiki) launch(command *exec.Cmd) *process {
	w.t.Helper()
	p := &process{t: w.t, exited: make(chan struct{})}
	if command.Stdout == nil {
		command.Stdout = &p.stdout
	}
	command.Stderr = &p.stderr
	var err error
	p.stdin, err = command.StdinPipe()
	must(w.t, err)
	must(w.t, command.Start())
	p.Process = command.Process
	go func() {
		_ = command.Wait() // the status tells all
		p.status = command.ProcessState.ExitCode()
		close(p.exited)
	}()
	w.t.Cleanup(func() {
		// A clean stop removes the plugins' sockets. Windows has no such signal.
		if p.Signal(os.Interrupt) != nil {
			_ = p.Kill()
		}
		defer func() { _ = p.Kill() }()
		p.wait()
		lacks(w.t, p.stderr.String(), "DATA RACE", "panic")
	})
	return p
}

// wait returns the exit status.
func (p *process) wait() int {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(patience):
		p.t.Fatal("gave up waiting until okfwiki exits")
	}
	return p.status
}

// output can be read while a process writes to it.
type output struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (o *output) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buffer.Write(data)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buffer.String()
}

// run runs a command to its end, and requires an exit status.
func (w *wiki) run(status int, arguments ...string) (stdout, stderr string) {
	w.t.Helper()
	p := w.start(arguments...)
	if got := p.wait(); got != status {
		w.t.Fatalf("okfwiki %s: exit status %d, want %d\n%.3000s%s", strings.Join(arguments, " "), got, status, &p.stdout, &p.stderr)
	}
	return p.stdout.String(), p.stderr.String()
}

// runJSON runs a command with --json, and decodes all of its stdout.
func runJSON[Result any](w *wiki, status int, arguments ...string) (result Result) {
	w.t.Helper()
	stdout, _ := w.run(status, append(arguments, "--json")...)
	must(w.t, json.Unmarshal([]byte(stdout), &result))
	return result
}

func (w *wiki) ingest(status int, arguments ...string) report {
	w.t.Helper()
	return runJSON[report](w, status, append([]string{"ingest"}, arguments...)...)
}
