//go:build nats && unix

package e2e

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// A broker is a nats-server on loopback.
type broker struct {
	*wiki
	server  *process
	address string
}

var listening = regexp.MustCompile(`(?s)client connections on (127\.0\.0\.1:\d+).*Server is ready`)

func newBroker(t *testing.T, config string) *broker {
	t.Helper()
	b := &broker{wiki: newWiki(t, files{"nats.conf": config}), address: "127.0.0.1:-1"}
	b.up()
	return b
}

// up starts it, on the port that it had before if any.
func (b *broker) up() {
	b.t.Helper()
	host, port, _ := strings.Cut(b.address, ":")
	b.server = b.launch(exec.Command("nats-server", "--jetstream", "--store_dir", b.path("store"), "--addr", host, "--port", port, "--config", b.path("nats.conf")))
	b.address = listening.FindStringSubmatch(b.server.says("Server is ready"))[1]
}

func (b *broker) url() string { return "nats://" + b.address }

// flags are for an ingest, with the shortest lease.
func (b *broker) flags(more ...string) []string {
	return append([]string{"--queue", b.url(), "--queue-lease", "1s"}, more...)
}

func (b *broker) connect() (*nats.Conn, jetstream.JetStream) {
	b.t.Helper()
	conn, err := nats.Connect(b.url())
	must(b.t, err)
	b.t.Cleanup(conn.Close)
	js, err := jetstream.New(conn)
	must(b.t, err)
	return conn, js
}

func (b *broker) streams() (found []*jetstream.StreamInfo) {
	b.t.Helper()
	_, js := b.connect()
	list := js.ListStreams(b.t.Context())
	for info := range list.Info() {
		found = append(found, info)
	}
	must(b.t, list.Err())
	return found
}

// isEmpty requires that no message and no object store is left.
func (b *broker) isEmpty() {
	b.t.Helper()
	for _, stream := range b.streams() {
		if stream.State.Msgs > 0 || strings.HasPrefix(stream.Config.Name, "OBJ_") {
			b.t.Errorf("the stream %s is left, with %d messages", stream.Config.Name, stream.State.Msgs)
		}
	}
}

// says waits for a text on stderr, and returns all that is there.
func (p *process) says(text string) string {
	p.t.Helper()
	said := false
	defer func() {
		if !said {
			p.t.Log(p.stderr.String())
		}
	}()
	eventually(p.t, "it says "+text, func() bool { return strings.Contains(p.stderr.String(), text) })
	said = true
	return p.stderr.String()
}

func (p *process) die() {
	p.t.Helper()
	must(p.t, p.Kill())
	p.wait()
}

// A worker is a process, with the folder that it runs in.
type worker struct {
	*wiki
	*process
}

func (b *broker) hire(w *wiki, flags ...string) worker {
	b.t.Helper()
	w.env = append(w.env, "TMPDIR="+filepath.Dir(binary)) // a killed one leaves its sockets
	p := w.start(append([]string{"worker", "--queue", b.url()}, flags...)...)
	p.says("Ready for work")
	return worker{w, p}
}

// begin starts an ingest on the queue.
func (b *broker) begin(w *wiki, flags ...string) *process {
	b.t.Helper()
	return w.start(slices.Concat([]string{"ingest", "--json"}, b.flags(flags...))...)
}

// outcome waits for an ingest's exit status and report.
func (p *process) outcome(status int) (r report) {
	p.t.Helper()
	if got := p.wait(); got != status {
		p.t.Fatalf("exit status %d, want %d\n%.3000s%s", got, status, &p.stdout, &p.stderr)
	}
	must(p.t, json.Unmarshal([]byte(p.stdout.String()), &r))
	return r
}

// gated returns a wiki whose only stage is the gate.
func gated(t *testing.T, content files) *wiki {
	t.Helper()
	w := newWiki(t, content)
	w.write("okfwiki.yaml", "stages:\n  - command: [./tools/gate.exe]\n    write: [tools/seen]\n")
	w.addProgram("tools/gate.exe", "./test/e2e/gate")
	return w
}

// hireGate starts a worker whose gate is open or shut.
func (b *broker) hireGate(open bool, flags ...string) worker {
	b.t.Helper()
	w := gated(b.t, files{"tools/seen/titles": ""})
	if open {
		w.write("tools/seen/open", "")
	}
	return b.hire(w, append(flags, "--trust")...)
}

// held counts the times that it was given the document that the gate holds.
func (w worker) held() int { return strings.Count(w.read("tools/seen/titles"), "Held\n") }

func (w worker) awaitHeld() {
	w.wiki.t.Helper()
	eventually(w.wiki.t, "the worker has the held document", func() bool { return w.held() > 0 })
}

func (w worker) open() { w.write("tools/seen/open", "") }

// withHeld returns n sources, and among the last of them one that the gate holds.
func withHeld(n int) files {
	sources := manySources(n)
	sources[fmt.Sprintf("raw/many/%04d-held.md", n-2)] = "# Held\n"
	return sources
}

// loggedOnce requires the log to have one entry for each of so many nodes.
func (w *wiki) loggedOnce(n int) {
	w.t.Helper()
	entries := regexp.MustCompile(`(?m)^.*(Page \d+|Held).*$`).FindAllString(w.read("wiki/log.md"), -1)
	equal(w.t, "the log's entries, and the distinct ones", []int{len(entries), len(slices.Compact(sorted(entries)))}, []int{n, n})
}
