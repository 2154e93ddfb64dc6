package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// ServeStdio serves one client until it closes stdin or ctx ends.
func (s *Server) ServeStdio(ctx context.Context) error {
	err := s.mcp.Run(ctx, &mcp.StdioTransport{MaxLineLength: maxMessageBytes})
	if ctx.Err() == nil && !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// ErrNotLoopback refuses an address that other machines could reach.
var ErrNotLoopback = errors.New("the server has no authentication, so it listens only on loopback, such as 127.0.0.1:3001")

// Listen opens a loopback address. With no host, it takes 127.0.0.1.
func Listen(ctx context.Context, address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	if host == "" {
		host = "127.0.0.1"
	}
	if !isLoopback(host) {
		return nil, fmt.Errorf("%s: %w", address, ErrNotLoopback)
	}
	return new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(host, port))
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// ServeHTTPOn serves Streamable HTTP at /mcp, and the app at /, until ctx ends.
func (s *Server) ServeHTTPOn(ctx context.Context, listener net.Listener) error {
	web := &http.Server{
		Handler: s.handler(), ReadHeaderTimeout: 10 * time.Second,
		// Streams stay open for good, so they end with ctx and not with their clients.
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		_ = web.Shutdown(grace) // what is left after that is cut off
		return web.Close()
	}
}

// firstSessionlessVersion is the protocol version that dropped sessions.
const firstSessionlessVersion = "2026-07-28"

func (s *Server) handler() http.Handler {
	// Neither of the SDK's modes serves every client: the newest protocol needs the
	// stateless one, in which older clients cannot cancel a call.
	get := func(*http.Request) *mcp.Server { return s.mcp }
	newest := mcp.NewStreamableHTTPHandler(get, &mcp.StreamableHTTPOptions{
		Stateless: true, PropagateRequestCancellation: true, MaxRequestBodyBytes: maxMessageBytes,
	})
	older := mcp.NewStreamableHTTPHandler(get, &mcp.StreamableHTTPOptions{SessionTimeout: 12 * time.Hour, MaxRequestBodyBytes: maxMessageBytes})

	routes := http.NewServeMux()
	routes.HandleFunc("/mcp", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Mcp-Protocol-Version") >= firstSessionlessVersion {
			newest.ServeHTTP(w, r)
		} else {
			older.ServeHTTP(w, r)
		}
	})
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") })
	routes.HandleFunc("GET /{$}", s.serveHostPage)
	routes.HandleFunc("GET /node/", s.serveHostPage)
	routes.HandleFunc("GET /events", s.serveEvents)
	return onlyFromThisMachine(routes)
}

// onlyFromThisMachine keeps web pages out. One can reach a loopback port by
// pointing its own name at it, which shows in Host, or by a cross-site request,
// which shows in Origin.
func onlyFromThisMachine(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch origin := r.Header.Get("Origin"); {
		case !isLoopback((&url.URL{Host: r.Host}).Hostname()):
			http.Error(w, "Forbidden: the Host header is not a loopback name", http.StatusForbidden)
		case origin != "" && !isOwn(origin, r.Host):
			http.Error(w, "Forbidden: requests from another origin are refused", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// isOwn takes localhost and 127.0.0.1 for one server, if the port is the same.
func isOwn(origin, host string) bool {
	page, err := url.Parse(origin)
	return err == nil && page.Scheme == "http" && isLoopback(page.Hostname()) && page.Port() == (&url.URL{Host: host}).Port()
}
