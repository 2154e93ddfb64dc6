package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
)

const (
	modelKey    = "sk-test-secret"
	modelConfig = `types:
  runbook: {title: runbook}
  policy: What staff must do
  note: Anything else
stages:
  - use: classify
  - use: model
`
)

// A modelAPI is a local Messages API that calls everything a policy.
type modelAPI struct {
	requests atomic.Int32
	sent     output
}

func withModel(t *testing.T, content files) (*wiki, *modelAPI) {
	t.Helper()
	api := new(modelAPI)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		api.requests.Add(1)
		_, _ = io.Copy(&api.sent, r.Body) // a short body shows in what is asserted
		w.Header().Set("Content-Type", "application/json")
		if key := r.Header.Get("X-Api-Key"); key != modelKey {
			w.WriteHeader(http.StatusUnauthorized)
			fmt.Fprintf(w, `{"type":"error","error":{"type":"authentication_error","message":"invalid x-api-key %s"}}`, key)
			return
		}
		fmt.Fprintf(w, `{"id":"msg_1","type":"message","role":"assistant","stop_reason":"end_turn","content":[{"type":"text","text":%q}]}`,
			`{"type":"policy","subtype":"","reason":"It lays down duties.","confidence":0.85}`)
	}))
	t.Cleanup(server.Close)
	w := newWiki(t, content)
	w.write("okfwiki.yaml", modelConfig)
	w.env = []string{"ANTHROPIC_BASE_URL=" + server.URL, "ANTHROPIC_API_KEY=" + modelKey, "OKFWIKI_MODEL=test-model"}
	return w, api
}

func TestModelDecidesOnlyWhatIsInDoubt(t *testing.T) {
	t.Parallel()
	w, api := withModel(t, files{
		"raw/leave.md":    "# Leave\n\nAsk two weeks ahead.\n",
		"raw/failover.md": "# Failover runbook\n\nPromote the replica.\n",
		"raw/lunch.md":    "---\ntype: note\n---\n# Lunch\n",
	})
	w.run(0, "plugin", "trust", "--yes")
	explained, _ := w.run(0, "ingest", "--dry-run", "--explain")
	contains(t, explained, "test-model: It lays down duties.")

	got := w.ingest(0)
	for source, want := range map[string]string{"raw/leave.md": "policy", "raw/failover.md": "runbook", "raw/lunch.md": "note"} {
		equal(t, "the type of "+source, got.of(source).Type, want)
	}
	equal(t, "requests in two runs", api.requests.Load(), 1)
	contains(t, api.sent.String(), "Ask two weeks ahead.", "What staff must do")
	lacks(t, api.sent.String(), "replica", "Lunch")

	w.edit("wiki/leave.md", "type: policy", "type: note")
	w.edit("raw/leave.md", "two weeks", "a month")
	w.ingest(0)
	contains(t, w.read("wiki/leave.md"), "type: note", "a month")
}

func TestModelNeedsTrustAndItsVariables(t *testing.T) {
	t.Parallel()
	w, api := withModel(t, files{"raw/leave.md": "# Leave\n"})
	_, stderr := w.run(1, "ingest")
	contains(t, stderr, "plugin trust")

	w.env = append(w.env, "OKFWIKI_MODEL=")
	_, stderr = w.run(1, "ingest", "--trust")
	contains(t, stderr, "set OKFWIKI_MODEL")
	equal(t, "requests", api.requests.Load(), 0)
	equal(t, "a node exists", w.exists("wiki/leave.md"), false)
}

func TestModelStopsAtABadKey(t *testing.T) {
	t.Parallel()
	const sources, wrongKey = 60, "sk-wrong-secret"
	w, api := withModel(t, manySources(sources))
	w.edit("okfwiki.yaml", "  - use: classify\n  - use: model\n", "  - use: model\n    options: {requests: 1}\n")
	w.env = append(w.env, "ANTHROPIC_API_KEY="+wrongKey)
	stdout, stderr := w.run(1, "ingest", "--trust", "--json")
	contains(t, stdout, "Check ANTHROPIC_API_KEY")
	lacks(t, stdout+stderr, wrongKey)
	equal(t, "requests", api.requests.Load(), 1)

	w.env = append(w.env, "ANTHROPIC_API_KEY="+modelKey)
	equal(t, "counts", w.ingest(0, "--trust").tally(), counts{"created": sources})
}
