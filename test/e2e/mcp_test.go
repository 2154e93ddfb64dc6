package e2e

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestMainJobOnEveryRoute(t *testing.T) {
	t.Parallel()
	each(t, routes, func(t *testing.T, r route) {
		c := newWiki(t, files{"wiki/alerts.md": "# Alerts\n"}).connectBy(r)
		first := c.ingestDocument(args{"content": playbook})
		equal(t, "the new node", []string{first.Status, first.ID, first.Path}, []string{"created", "on-call", "wiki/on-call.md"})
		c.teach("on-call")
		second := c.ingestDocument(args{"content": strings.Replace(playbook, "walrus", "narwhal", 1)})
		equal(t, "the revised node", []string{second.Status, second.ID}, []string{"updated", "on-call"})
		c.remembers("on-call")
		equal(t, "backlinks", c.node("alerts").Backlinks, []ref{{"on-call"}})

		text := c.call("read_node", args{"id": "on-call"}).text
		contains(t, text, "narwhal", taughtFinding.Text, taughtRule.Note, taughtRelation.ID)
		lacks(t, text, "walrus")
	})
}

func (c *client) tools() map[string]*mcp.Tool {
	c.t.Helper()
	byName := map[string]*mcp.Tool{}
	for tool, err := range c.Tools(c.t.Context(), nil) {
		must(c.t, err)
		byName[tool.Name] = tool
	}
	return byName
}

func TestToolListIsSmallAndHonest(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	all, readOnly := w.connect().tools(), w.connect("--read-only").tools()
	for name, reads := range map[string]bool{
		"open_wiki": true, "get_node": true, "read_node": true,
		"ingest_document": false, "ingest_folder": false, "record_finding": false, "record_rule": false, "link_nodes": false,
	} {
		if all[name] == nil {
			t.Fatalf("there is no tool %s", name)
		}
		equal(t, name+" is marked read-only", all[name].Annotations.ReadOnlyHint, reads)
		equal(t, name+" is offered with --read-only", readOnly[name] != nil, reads)
	}
	equal[any](t, "who sees get_node", all["get_node"].Meta["ui"].(args)["visibility"], []any{"app"})
	delete(all, "get_node")
	listed, err := json.Marshal(all)
	must(t, err)
	if len(all) > 16 || len(listed) > 20_000 {
		t.Errorf("the model sees %d tools in %d bytes", len(all), len(listed))
	}
}

func TestIngestFolderReportsProgress(t *testing.T) {
	t.Parallel()
	each(t, routes, func(t *testing.T, r route) {
		c := newWiki(t, manySources(150)).connectBy(r)
		call := &mcp.CallToolParams{Name: "ingest_folder", Arguments: args{}}
		call.SetProgressToken("folder")
		_, err := c.CallTool(t.Context(), call)
		must(t, err)
		for done := -1.0; done < 150; {
			select {
			case note := <-c.progress:
				if note.ProgressToken != "folder" || note.Total != 150 || note.Progress <= done {
					t.Fatalf("after %v came %+v", done, note)
				}
				done = note.Progress
			case <-time.After(patience):
				t.Fatalf("progress stopped at %v", done)
			}
		}
		equal(t, "nodes", c.overview().NodeCount, 150)
	})
}

func TestIngestFolderListsWhatNeedsAttention(t *testing.T) {
	t.Parallel()
	w := inConflict(t)
	w.writeAll(files{"raw/ops/good.md": "# Good\n", "raw/ops/bad.md": "\xe9"})
	c := w.connect()
	ingest := func(arguments args) report { return decode[report](t, c.try("ingest_folder", arguments)) }
	w.untouched(".", func() {
		equal(t, "a dry run of a folder", ingest(args{"path": "ops", "dry_run": true}).tally(), counts{"created": 1, "failed": 1})
	})
	got := ingest(args{})
	equal(t, "counts", got.tally(), counts{"created": 1, "failed": 1, "conflict": 1})
	equal(t, "listed", []string{got.of("raw/a.md").Status, got.of("raw/ops/bad.md").Status, got.of("raw/ops/good.md").Status}, []string{"conflict", "failed", ""})
	equal(t, "remaining", got.Remaining, 0)
	equal(t, "overwriting one file", ingest(args{"path": "raw/a.md", "on_conflict": "overwrite"}).tally(), counts{"updated": 1})
}

func TestHostAndOriginAreChecked(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	w.env = []string{"PORT=0"}
	_, address := w.serveHTTP()
	port, onLoopback := strings.CutPrefix(address, "127.0.0.1")
	if !onLoopback || port == ":3001" {
		t.Fatalf("with PORT=0 it listens on %s", address)
	}
	const initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"e2e","version":"1"}}}`
	for _, test := range []struct {
		host, origin string
		status       int
	}{
		{address, "", http.StatusOK},
		{address, "http://" + address, http.StatusOK},
		{"localhost" + port, "", http.StatusOK},
		{"foreign.example" + port, "", http.StatusForbidden},
		{"localhost.foreign.example" + port, "http://localhost.foreign.example" + port, http.StatusForbidden},
		{address, "https://foreign.example", http.StatusForbidden},
		{address, "null", http.StatusForbidden},
	} {
		for path, method := range map[string]string{"/mcp": http.MethodPost, "/healthz": http.MethodGet} {
			request, err := http.NewRequestWithContext(t.Context(), method, "http://"+address+path, strings.NewReader(initialize))
			must(t, err)
			request.Host = test.host
			request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
			if test.origin != "" {
				request.Header.Set("Origin", test.origin)
			}
			response, err := http.DefaultClient.Do(request)
			must(t, err)
			_, _ = io.Copy(io.Discard, response.Body)
			must(t, response.Body.Close())
			equal(t, path+" with Host "+test.host+" and Origin "+test.origin, response.StatusCode, test.status)
		}
	}
}

func TestAddressMustBeFreeAndOnLoopback(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	_, stderr := w.run(2, "serve", "--addr", "0.0.0.0:0")
	contains(t, stderr, "loopback")
	_, taken := w.serveHTTP("--addr", "127.0.0.1:0")
	_, stderr = w.run(1, "serve", "--addr", taken)
	contains(t, stderr, "--addr")
}
