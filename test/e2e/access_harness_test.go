package e2e

import (
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var protocols = map[string]string{"newest": newestProtocol, "older": olderProtocol}

func (w *wiki) addToken(name string, flags ...string) string {
	w.t.Helper()
	stdout, _ := w.run(0, append([]string{"token", "add", name}, flags...)...)
	return strings.TrimSpace(stdout)
}

// A site is an HTTP server for several clients, which reach it on 127.0.0.1.
type site struct {
	*process
	url string
}

func (w *wiki) share(flags ...string) site {
	w.t.Helper()
	server, address := w.serveHTTP(append([]string{"--addr", "127.0.0.1:0"}, flags...)...)
	_, port, err := net.SplitHostPort(address)
	must(w.t, err)
	return site{server, "http://127.0.0.1:" + port}
}

// A bearer sends a token, on connections of its own.
type bearer struct {
	token string
	http.Transport
}

func (b *bearer) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+b.token)
	return b.Transport.RoundTrip(request)
}

func (s site) signIn(token, protocol string) *client {
	s.t.Helper()
	return s.connect(&mcp.StreamableClientTransport{Endpoint: s.url + "/mcp", HTTPClient: &http.Client{Transport: &bearer{token: token}}}, protocol)
}

const (
	initializeBody = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"e2e","version":"1"}}}`
	pingBody       = `{"jsonrpc":"2.0","id":2,"method":"ping"}`
)

type headers = map[string]string

func bearing(token string) headers { return headers{"Authorization": "Bearer " + token} }

// A reply's body may be a stream, which ends with the test's patience at the latest.
type reply struct {
	status int
	header http.Header
	body   io.Reader
}

func (s site) send(method, path, body string, extra ...headers) reply {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	must(s.t, err)
	request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
	for _, more := range extra {
		for name, value := range more {
			request.Header.Set(name, value)
		}
	}
	request.Host = request.Header.Get("Host")
	response, err := (&http.Client{Timeout: patience}).Do(request)
	must(s.t, err)
	s.t.Cleanup(func() { _ = response.Body.Close() })
	return reply{response.StatusCode, response.Header, response.Body}
}

func (s site) initialize(extra ...headers) reply {
	s.t.Helper()
	return s.send(http.MethodPost, "/mcp", initializeBody, extra...)
}

func (s site) get(path string, extra ...headers) reply {
	s.t.Helper()
	return s.send(http.MethodGet, path, "", extra...)
}

// session returns the header that continues the session that the reply began.
func (r reply) session() headers { return headers{"Mcp-Session-Id": r.header.Get("Mcp-Session-Id")} }

// text waits for the server to end the body.
func (r reply) text(t *testing.T) string {
	t.Helper()
	text, err := io.ReadAll(r.body)
	must(t, err)
	return string(text)
}
