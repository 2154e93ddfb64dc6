package server

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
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

// shutdownGrace outlasts ingest_folder. Only a slow save takes longer.
const shutdownGrace = 50 * time.Second

// ServeHTTPOn serves Streamable HTTP at /mcp, and the app at /, until ctx ends and
// the calls under way have been answered.
func (s *Server) ServeHTTPOn(ctx context.Context, listener net.Listener) error {
	gate := newGate(s)
	go gate.patrol(ctx)
	exposed := !isLoopback(hostName(listener.Addr().String()))
	web := &http.Server{
		Handler: s.options.Sharing.checkHost(exposed, s.routes(gate)),
		// The read timeout ends with the request's body, so it cuts no call or stream.
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 5 * time.Minute, IdleTimeout: 3 * time.Minute, MaxHeaderBytes: 64 << 10,
	}
	closeUnusedOnShutdown(web)
	web.RegisterOnShutdown(gate.traffic.drain)
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
		defer cancel()
		if web.Shutdown(grace) != nil {
			slog.Warn("calls still under way were cut off", "after", shutdownGrace.String())
		}
		return web.Close()
	}
}

func (s *Server) routes(gate *gate) http.Handler {
	own := http.NewServeMux()
	own.Handle("/mcp", gate.guard(serveMCP))
	own.Handle("GET /events", gate.guard(s.serveEvents))
	own.Handle("GET /{$}", gate.limit(s.serveHostPage))
	own.Handle("GET /node/", gate.limit(s.serveHostPage))
	own.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") })

	all := http.NewServeMux()
	all.Handle("/", s.options.Sharing.checkOrigin(own))
	// A lesson is sandboxed, so its requests have no origin of ours, and no token.
	all.Handle("GET /lessons/", gate.limit(s.serveLessons))
	return all
}
