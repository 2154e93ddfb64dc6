package e2e

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// args are a tool's arguments.
type args = map[string]any

// A route is a way to reach the server.
type route struct {
	http     bool
	protocol string
}

const newestProtocol, olderProtocol = "2026-07-28", "2025-06-18"

var routes = map[string]route{
	"stdio newest": {false, newestProtocol}, "stdio older": {false, olderProtocol},
	"http newest": {true, newestProtocol}, "http older": {true, olderProtocol},
}

// A client is the official Go client, connected to a server of its own.
type client struct {
	*mcp.ClientSession
	t        *testing.T
	server   *process
	progress chan *mcp.ProgressNotificationParams
}

// connect starts `serve --stdio` with more flags.
func (w *wiki) connect(flags ...string) *client {
	w.t.Helper()
	return w.connectBy(route{protocol: newestProtocol}, flags...)
}

func (w *wiki) connectBy(r route, flags ...string) *client {
	w.t.Helper()
	if r.http {
		server, address := w.serveHTTP(append(flags, "--addr", "127.0.0.1:0")...)
		return server.connect(&mcp.StreamableClientTransport{Endpoint: "http://" + address + "/mcp", MaxRetries: -1}, r.protocol)
	}
	server, transport := w.serveStdio(flags...)
	return server.connect(transport, r.protocol)
}

// connect opens a session with a running server, which ends with the test.
func (p *process) connect(transport mcp.Transport, protocol string) *client {
	p.t.Helper()
	c := &client{t: p.t, server: p, progress: make(chan *mcp.ProgressNotificationParams, 1000)}
	options := &mcp.ClientOptions{ProgressNotificationHandler: func(_ context.Context, note *mcp.ProgressNotificationClientRequest) {
		c.progress <- note.Params
	}}
	var err error
	c.ClientSession, err = mcp.NewClient(&mcp.Implementation{Name: "e2e", Version: "1"}, options).
		Connect(p.t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: protocol})
	if err != nil {
		p.t.Fatalf("connecting: %v\n%s", err, &p.stderr)
	}
	p.t.Cleanup(func() { _ = c.Close() })
	equal(p.t, "the protocol", c.InitializeResult().ProtocolVersion, protocol)
	return c
}

func (w *wiki) serveStdio(flags ...string) (*process, mcp.Transport) {
	w.t.Helper()
	replies, stdout, err := os.Pipe()
	must(w.t, err)
	defer stdout.Close()
	command := w.command(append([]string{"serve", "--stdio"}, flags...)...)
	command.Stdout = stdout
	server := w.launch(command)
	return server, &mcp.IOTransport{Reader: replies, Writer: server.stdin}
}

var announcedAddress = regexp.MustCompile(`http://(\S+)/mcp`)

// serveHTTP starts `serve`, and returns the host and port that it announces.
func (w *wiki) serveHTTP(flags ...string) (server *process, address string) {
	w.t.Helper()
	server = w.start(append([]string{"serve"}, flags...)...)
	eventually(w.t, "the server announces its address", func() bool { return announcedAddress.MatchString(server.stderr.String()) })
	return server, announcedAddress.FindStringSubmatch(server.stderr.String())[1]
}

// An answer is what a tool returned.
type answer struct {
	text       string
	structured json.RawMessage
	isError    bool
}

// try calls a tool, which may refuse.
func (c *client) try(tool string, arguments args) answer {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), patience)
	defer cancel()
	result, err := c.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		c.t.Fatalf("%s: %v\n%s", tool, err, &c.server.stderr)
	}
	var text strings.Builder
	for _, content := range result.Content {
		text.WriteString(content.(*mcp.TextContent).Text)
	}
	structured, err := json.Marshal(result.StructuredContent)
	must(c.t, err)
	return answer{text.String(), structured, result.IsError}
}

// call calls a tool, which must succeed.
func (c *client) call(tool string, arguments args) answer {
	c.t.Helper()
	a := c.try(tool, arguments)
	if a.isError {
		c.t.Fatalf("%s %.300v: %s", tool, arguments, a.text)
	}
	return a
}

// refusal calls a tool, which must fail, and returns its message.
func (c *client) refusal(tool string, arguments args) string {
	c.t.Helper()
	a := c.try(tool, arguments)
	if !a.isError {
		c.t.Errorf("%s %.300v was not refused: %s", tool, arguments, a.text)
	}
	return a.text
}

func decode[Result any](t *testing.T, a answer) (result Result) {
	t.Helper()
	must(t, json.Unmarshal(a.structured, &result))
	return result
}

func (c *client) node(id string) node {
	c.t.Helper()
	return decode[node](c.t, c.call("read_node", args{"id": id}))
}

func (c *client) overview() overview {
	c.t.Helper()
	return decode[overview](c.t, c.call("open_wiki", args{}))
}

func (c *client) search(query string) hits {
	c.t.Helper()
	return decode[hits](c.t, c.call("search_wiki", args{"query": query}))
}

// finds requires a search to give these nodes and no others, in any order.
func (c *client) finds(query string, ids ...string) {
	c.t.Helper()
	equal(c.t, "the results for "+query, sorted(c.search(query).ids()), sorted(ids))
}

// backlinks lists what links to a node, sorted.
func (c *client) backlinks(id string) (ids []string) {
	c.t.Helper()
	for _, from := range c.node(id).Backlinks {
		ids = append(ids, from.ID)
	}
	return sorted(ids)
}

// succeeds calls a tool from any goroutine, and reports a failure of any kind.
func (c *client) succeeds(tool string, arguments args) error {
	result, err := c.CallTool(c.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err == nil && result.IsError {
		return errors.New(result.Content[0].(*mcp.TextContent).Text)
	}
	return err
}

// ingestDocument returns the result whatever its status.
func (c *client) ingestDocument(arguments args) document {
	c.t.Helper()
	a := c.try("ingest_document", arguments)
	result := decode[document](c.t, a)
	if result.Status == "" {
		c.t.Fatalf("ingest_document: %s", a.text)
	}
	return result
}

// The records that teach adds to the playbook.
var (
	taughtFinding  = finding{Text: "Small teams burn out.", Settings: settings{"team_size": "Small"}}
	taughtRule     = rule{When: settings{"team_size": "Small"}, Outcomes: outcomes{"broken_nights": {"Five a week", "danger"}}, Note: "Too few people."}
	taughtRelation = relation{Type: "depends-on", ID: "alerts"}
)

// teach records a finding, a rule and a link on a node made from playbook.
func (c *client) teach(id string) {
	c.t.Helper()
	c.call("record_finding", args{"id": id, "text": taughtFinding.Text, "settings": taughtFinding.Settings})
	c.call("record_rule", args{"id": id, "when": taughtRule.When, "outcomes": taughtRule.Outcomes, "note": taughtRule.Note})
	c.call("link_nodes", args{"from": id, "to": taughtRelation.ID, "type": taughtRelation.Type})
}

// remembers requires a node to hold what teach recorded, once each.
func (c *client) remembers(id string) {
	c.t.Helper()
	n := c.node(id)
	equal(c.t, "the findings", n.Findings, []finding{taughtFinding})
	equal(c.t, "the rules", n.Rules, []rule{taughtRule})
	equal(c.t, "the relations", n.Relations, []relation{taughtRelation})
}
