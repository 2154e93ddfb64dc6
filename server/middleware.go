package server

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// working keeps the wiki from resting during a request.
func (s *Server) working(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		// A subscription lasts as long as its client, and a ping is no work.
		if method != "subscriptions/listen" && method != "ping" {
			defer s.wiki.Working()()
		}
		return next(ctx, method, request)
	}
}

// survivePanics fails the one request, where the SDK would let the process die.
func survivePanics(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (result mcp.Result, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				slog.Error("a request panicked", "method", method, "cause", cause, "stack", string(debug.Stack()))
				result, err = nil, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: fmt.Sprintf("okfwiki has a bug: %v", cause)}
			}
		}()
		return next(ctx, method, request)
	}
}

// pullFirst brings in the remote's commits before a tool is called.
func (s *Server) pullFirst(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if method == "tools/call" {
			s.wiki.Pull(ctx)
		}
		return next(ctx, method, request)
	}
}

// account keeps track of sessions, and logs calls. Arguments, results and the text
// of errors may all quote the wiki, so none of them is logged.
func account(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		c := callerOf(ctx)
		if c == nil {
			return next(ctx, method, request)
		}
		if session, ok := request.GetSession().(*mcp.ServerSession); ok && session.ID() != "" {
			c.use(session, session.InitializeParams() == nil)
		}
		started := time.Now()
		result, err := next(ctx, method, request)
		if subject := subjectOf(method, request); c.logged && subject.Key != "" {
			slog.Info("call", "user", c.token.Name, subject, "duration_ms", float64(time.Since(started).Microseconds())/1000, "outcome", outcomeOf(ctx, result, err))
		}
		return result, err
	}
}

// subjectOf names a request that reads or writes the wiki, and is empty for others.
func subjectOf(method string, request mcp.Request) slog.Attr {
	if call, ok := request.(*mcp.CallToolRequest); ok && call.Params != nil {
		return slog.String("tool", fmt.Sprintf("%.64s", call.Params.Name))
	}
	if method == "resources/read" || method == "resources/list" || method == "prompts/get" {
		return slog.String("method", method)
	}
	return slog.Attr{}
}

func outcomeOf(ctx context.Context, result mcp.Result, err error) string {
	call, _ := result.(*mcp.CallToolResult)
	switch {
	case err == nil && (call == nil || !call.IsError):
		return "ok"
	case ctx.Err() != nil:
		return "cancelled"
	case err != nil:
		return "rejected"
	}
	return "failed"
}
