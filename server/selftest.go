package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/okfwiki/okfwiki/server/wiki"
)

// A Verdict is told of each check of a self-test: what was found, or what is wrong.
type Verdict func(check, found string, err error)

// SelfTest uses the server as a client would, and starts its plugins. Unless the
// server syncs, it writes nothing in the root.
func (s *Server) SelfTest(ctx context.Context, verdict Verdict) {
	if err := s.tryTools(ctx, verdict); err != nil {
		verdict("MCP", "", err)
	}
	verdict("plugins", "all start", s.wiki.TryPlugins(ctx))
}

func (s *Server) tryTools(ctx context.Context, verdict Verdict) error {
	ours, theirs := mcp.NewInMemoryTransports()
	if _, err := s.mcp.Connect(ctx, ours, nil); err != nil {
		return err
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "selftest", Version: s.options.Version}, nil).Connect(ctx, theirs, nil)
	if err != nil {
		return err
	}
	defer session.Close()
	list, err := session.ListTools(ctx, nil)
	if err != nil {
		return err
	}
	verdict("tools", fmt.Sprintf("%d in %s", len(list.Tools), strings.Join(s.toolsets, ", ")), nil)
	try := func(tool string, arguments map[string]any, into any) {
		verdict(tool, "answers", callInto(ctx, session, tool, arguments, into))
	}
	for _, tool := range list.Tools {
		// A tool that lists needs to be told nothing, unless its schema says so.
		schema, _ := tool.InputSchema.(map[string]any)
		if tool.Annotations.ReadOnlyHint && strings.HasPrefix(tool.Name, "list_") && schema["required"] == nil {
			try(tool.Name, map[string]any{}, new(any))
		}
	}
	if !s.offers("wiki") {
		return nil
	}
	var overview struct {
		NodeCount int `json:"node_count"`
		Nodes     []wiki.Ref
	}
	try("open_wiki", map[string]any{}, &overview)
	verdict("nodes", fmt.Sprint(overview.NodeCount), nil)
	if len(overview.Nodes) > 0 {
		try("read_node", map[string]any{"id": overview.Nodes[0].ID}, new(any))
		try("get_node", map[string]any{"id": overview.Nodes[0].ID}, new(any))
	}
	try("search_wiki", map[string]any{"query": "wiki"}, new(any))
	return nil
}

func callInto(ctx context.Context, session *mcp.ClientSession, tool string, arguments map[string]any, into any) error {
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		return err
	}
	if result.IsError {
		return errors.New(result.Content[0].(*mcp.TextContent).Text)
	}
	structured, err := json.Marshal(result.StructuredContent)
	return errors.Join(err, json.Unmarshal(structured, into))
}
