package e2e

import (
	"bufio"
	"encoding/json"
	"net/http"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestLimitsHoldBackOneCaller(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	busy, calm := bearing(w.addToken("busy")), bearing(w.addToken("calm"))
	s := w.share("--rate-limit", "1", "--max-body", "1", "--public-url", "wiki.example")
	from := func(address string) headers { return headers{"X-Forwarded-For": "192.0.2.9, " + address} }
	for what, send := range map[string]func() reply{
		"a token":         func() reply { return s.initialize(busy) },
		"failed sign-ins": func() reply { return s.initialize(bearing("mistyped"), from("192.0.2.1")) },
		"the host page":   func() reply { return s.get("/") },
	} {
		eventually(t, what+" reaches the limit", func() bool {
			r := send()
			return r.status == http.StatusTooManyRequests && r.header.Get("Retry-After") != ""
		})
	}
	equal(t, "another address", s.initialize(bearing("mistyped"), from("192.0.2.2")).status, http.StatusUnauthorized)
	equal(t, "another token", s.initialize(calm, from("192.0.2.1")).status, http.StatusOK)
	equal(t, "a large body", s.send(http.MethodPost, "/mcp", initializeBody+strings.Repeat(" ", 1<<20), calm).status, http.StatusRequestEntityTooLarge)
}

func TestTheIdlestSessionMakesRoom(t *testing.T) {
	t.Parallel()
	s := newWiki(t, nil).share()
	ping := func(session headers) int { return s.send(http.MethodPost, "/mcp", pingBody, session).status }
	used, idle := s.initialize().session(), s.initialize().session()
	ping(used)
	for range 999 {
		s.initialize().text(t)
	}
	eventually(t, "the idle session is closed", func() bool { return ping(idle) == http.StatusNotFound })
	equal(t, "the used session", ping(used), http.StatusOK)
}

func TestEveryTabHearsOfAChange(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"wiki/a.md": "# A\n"})
	s := w.share()
	tabs := []reply{s.get("/events"), s.get("/events")}
	w.write("wiki/a.md", "# Another\n")
	for _, tab := range tabs {
		for lines := bufio.NewScanner(tab.body); lines.Text() != "data: changed"; {
			if !lines.Scan() {
				t.Fatal("the stream ended with no event")
			}
		}
	}
}

func TestLogsNameCallsAndQuoteNothing(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"wiki/a.md": "# A\n"})
	token := w.addToken("writer")
	s := w.share("--log-format", "json")
	c := s.signIn(token, newestProtocol)
	c.call("record_finding", args{"id": "a", "text": "confidential"})
	c.refusal("read_node", args{"id": "confidential"})
	eventually(t, "the calls are logged", func() bool { return strings.Contains(s.stderr.String(), "read_node") })
	lacks(t, s.stderr.String(), token, "confidential")
	type record struct{ Msg, User, Tool, Outcome string }
	var records []record
	for line := range strings.Lines(s.stderr.String()) {
		records = append(records, record{})
		must(t, json.Unmarshal([]byte(line), &records[len(records)-1]))
	}
	equal(t, "the log", records, []record{{Msg: "serving"}, {"call", "writer", "record_finding", "ok"}, {"call", "writer", "read_node", "failed"}})
}

func TestShutdownAnswersCallsUnderWay(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no signal to send")
	}
	t.Parallel()
	each(t, protocols, func(t *testing.T, protocol string) {
		w := newWiki(t, manySources(600))
		s := w.share()
		c, events := s.signIn("", protocol), s.get("/events")
		answered := make(chan error, 1)
		go func() {
			_, err := c.CallTool(t.Context(), &mcp.CallToolParams{Name: "ingest_folder", Arguments: args{}, Meta: mcp.Meta{"progressToken": "folder"}})
			answered <- err
		}()
		eventually(t, "the call is under way", func() bool { return len(c.progress) > 0 })
		must(t, s.Signal(os.Interrupt))
		events.text(t)
		equal(t, "the nodes when the stream ended", len(w.texts("wiki/many")), 600)
		must(t, <-answered)
		equal(t, "the exit status", s.wait(), 0)
	})
}

func TestSelfTest(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"wiki/a.md": "# A\n", "raw/b.md": "# B\n"})
	w.untouched(".", func() {
		stdout, _ := w.run(0, "serve", "--selftest", "--watch")
		contains(t, stdout, "nodes: 1", "read_node", "search_wiki", "plugins")
	})
	stdout, _ := w.run(1, "serve", "--selftest", "--public-url", "wiki.example")
	contains(t, stdout, "FAIL  access")
	w.write("okfwiki.yaml", "stages:\n  - command: [./missing]\n")
	stdout, _ = w.run(1, "serve", "--selftest", "--trust")
	contains(t, stdout, "FAIL  plugins", "missing")
}

func TestTroubleInWatchingIsLoggedAsRecords(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"raw/broken.docx": "not a document"})
	s := w.share("--watch", "--log-format", "json")
	eventually(t, "the source is named", func() bool { return strings.Contains(s.stderr.String(), `"source":"raw/broken.docx"`) })
	w.writeAll(files{"okfwiki.yaml": "plugins: ["})
	w.write("raw/a.md", "# A\n")
	eventually(t, "the cause is named", func() bool { return strings.Contains(s.stderr.String(), "okfwiki.yaml") })
	for line := range strings.Lines(s.stderr.String()) {
		must(t, json.Unmarshal([]byte(line), new(any)))
	}
}
