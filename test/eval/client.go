package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/okfwiki/okfwiki/server/wiki"
)

// A client talks to a server of its own.
type client struct {
	session *mcp.ClientSession
	scratch string
}

func connect(ctx context.Context, binary, corpus string) (_ *client, err error) {
	scratch, err := os.MkdirTemp("", "okfwiki-eval-")
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = os.RemoveAll(scratch)
		}
	}()
	if binary == "" {
		binary = filepath.Join(scratch, "okfwiki.exe")
		if output, err := exec.CommandContext(ctx, "go", "build", "-o", binary, "github.com/okfwiki/okfwiki/cmd/okfwiki").CombinedOutput(); err != nil {
			return nil, fmt.Errorf("building okfwiki: %w\n%s", err, output)
		}
	}
	server := exec.CommandContext(ctx, binary, "serve", "--stdio", "--read-only", "--root", corpus)
	// Between them, these place the cache on Linux, macOS and Windows.
	server.Env, server.Stderr = append(os.Environ(), "XDG_CACHE_HOME="+scratch, "HOME="+scratch, "LocalAppData="+scratch), os.Stderr
	session, err := mcp.NewClient(&mcp.Implementation{Name: "eval", Version: "1"}, nil).Connect(ctx, &mcp.CommandTransport{Command: server}, nil)
	return &client{session, scratch}, err
}

func (c *client) close() {
	_ = c.session.Close()
	_ = os.RemoveAll(c.scratch)
}

func (c *client) search(ctx context.Context, request wiki.SearchRequest) (results wiki.SearchResults, took time.Duration, err error) {
	start := time.Now()
	reply, err := c.session.CallTool(ctx, &mcp.CallToolParams{Name: "search_wiki", Arguments: request})
	if took = time.Since(start); err != nil {
		return results, took, err
	}
	if reply.IsError {
		content, err := json.Marshal(reply.Content)
		return results, took, errors.Join(err, errors.New(string(content)))
	}
	structured, err := json.Marshal(reply.StructuredContent)
	return results, took, errors.Join(err, json.Unmarshal(structured, &results))
}

// list returns every page.
func (c *client) list(ctx context.Context) (pages []wiki.SearchResult, err error) {
	for request := (wiki.SearchRequest{Limit: 50}); ; {
		results, _, err := c.search(ctx, request)
		if pages = append(pages, results.Results...); err != nil || results.NextCursor == "" {
			return pages, err
		}
		request.Cursor = results.NextCursor
	}
}
