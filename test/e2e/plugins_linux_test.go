package e2e

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// state returns a process's state letter and parent, or "" once it has gone.
func state(pid int) (letter string, parent int) {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	_, _ = fmt.Sscan(string(stat[strings.LastIndexByte(string(stat), ')')+1:]), &letter, &parent)
	return letter, parent
}

// children maps the processes that p started to their last argument, which for
// a built-in plugin is its name.
func (p *process) children() map[int]string {
	found := map[int]string{}
	dirs, _ := filepath.Glob("/proc/[0-9]*")
	for _, dir := range dirs {
		pid, _ := strconv.Atoi(filepath.Base(dir))
		if _, parent := state(pid); parent == p.Pid {
			line, _ := os.ReadFile(dir + "/cmdline")
			arguments := strings.Split(strings.TrimRight(string(line), "\x00"), "\x00")
			found[pid] = arguments[len(arguments)-1]
		}
	}
	return found
}

func (p *process) plugin(name string) int {
	p.t.Helper()
	for pid, argument := range p.children() {
		if argument == name {
			return pid
		}
	}
	p.t.Fatalf("no process for %s among %v", name, p.children())
	return 0
}

// freezePlugin starts the plugins and stops one, so that the next ingest stays in
// mid-flight for as long as a test needs.
func (c *client) freezePlugin() (pid int) {
	c.t.Helper()
	c.call("ingest_document", args{"content": playbook, "dry_run": true})
	pid = c.server.plugin("metrics")
	must(c.t, syscall.Kill(pid, syscall.SIGSTOP))
	return pid
}

// settle is time for a message to cross from one process to another.
const settle = 500 * time.Millisecond

func TestStagesStartOnFirstUseAndStayUp(t *testing.T) {
	t.Parallel()
	c := newWiki(t, nil).connect()
	c.overview()
	equal(t, "processes before an ingest", c.server.children(), nil)
	c.call("ingest_document", args{"content": playbook})
	for _, name := range []string{"classify", "variables", "metrics", "widget", "preserve"} {
		c.server.plugin(name)
	}
	before := c.server.children()
	c.call("ingest_document", args{"content": "# Another\n"})
	equal(t, "processes", c.server.children(), before)
}

func TestNoPluginOutlivesTheHost(t *testing.T) {
	t.Parallel()
	each(t, map[string]func(*process) error{
		"stdin closes": func(p *process) error { return p.stdin.Close() },
		"terminated":   func(p *process) error { return p.Signal(syscall.SIGTERM) },
		"killed":       func(p *process) error { return p.Kill() },
	}, func(t *testing.T, end func(*process) error) {
		c := newWiki(t, nil).connect()
		c.freezePlugin() // even one that cannot notice
		children := c.server.children()
		must(t, end(c.server))
		if status := c.server.wait(); status > 0 {
			t.Errorf("exit status %d", status)
		}
		for pid, name := range children {
			eventually(t, name+" is gone", func() bool {
				letter, _ := state(pid)
				return letter == "" || letter == "Z"
			})
		}
	})
}

func TestPluginKilledMidIngestCostsNoDocument(t *testing.T) {
	t.Parallel()
	c := newWiki(t, manySources(200)).connect()
	pid := c.freezePlugin()
	defer time.AfterFunc(settle, func() { _ = syscall.Kill(pid, syscall.SIGKILL) }).Stop()
	equal(t, "counts", decode[report](t, c.call("ingest_folder", args{})).tally(), counts{"created": 200})
	equal(t, "metrics", c.node("many/0007").Metrics, map[string]string{"cost": "7 hours"})
}

func TestHungPluginIsReplaced(t *testing.T) {
	t.Parallel()
	c := newWiki(t, files{"okfwiki.yaml": "stages:\n  - {use: metrics, timeout: 3s}\n"}).connect()
	c.freezePlugin()
	equal(t, "a metric", c.ingestDocument(args{"content": playbook}).Metrics["broken_nights"], "Two a week")
}

func TestCancelledIngestStopsAndTheNextContinues(t *testing.T) {
	t.Parallel()
	each(t, routes, func(t *testing.T, r route) {
		c := newWiki(t, manySources(20)).connectBy(r)
		pid := c.freezePlugin()
		ctx, cancel := context.WithTimeout(t.Context(), settle)
		defer cancel()
		if _, err := c.CallTool(ctx, &mcp.CallToolParams{Name: "ingest_folder", Arguments: args{}}); !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("the call ended with %v", err)
		}
		time.Sleep(settle)
		equal(t, "nodes", c.overview().NodeCount, 0)
		_ = syscall.Kill(pid, syscall.SIGCONT) // the host may have replaced it
		// An ingest that had gone on would leave these unchanged.
		equal(t, "counts", decode[report](t, c.call("ingest_folder", args{})).tally(), counts{"created": 20})
	})
}
