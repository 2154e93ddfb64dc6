package server

import (
	"context"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/okfwiki/okfwiki/server/wiki"
)

type toolset struct {
	name string
	// suits says whether it is on by default.
	suits func(*wiki.Wiki) bool
	add   func(*Server)
}

func toolsets() []toolset {
	always := func(*wiki.Wiki) bool { return true }
	return []toolset{
		{"wiki", always, func(s *Server) { s.addWikiTools(); s.addSearchTool(); s.addAppTools() }},
		{"views", always, (*Server).addViewTools},
		{"git", (*wiki.Wiki).InGit, (*Server).addGitTools},
		{"library", (*wiki.Wiki).IsLibrary, (*Server).addLibraryTools},
		{"teach", (*wiki.Wiki).IsLibrary, (*Server).addTeachTools},
	}
}

// Toolsets lists the sets of tools that there are.
func Toolsets() (names []string) {
	for _, set := range toolsets() {
		names = append(names, set.name)
	}
	return names
}

// addToolsets adds the named ones or, given nil, those that suit the root.
func (s *Server) addToolsets(names []string) {
	for _, set := range toolsets() {
		if slices.Contains(names, set.name) || names == nil && set.suits(s.wiki) {
			set.add(s)
			s.toolsets = append(s.toolsets, set.name)
		}
	}
}

func (s *Server) offers(toolset string) bool { return slices.Contains(s.toolsets, toolset) }

// pullFirst brings in the remote's commits before a tool is called.
func (s *Server) pullFirst(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if method == "tools/call" {
			s.wiki.Pull(ctx)
		}
		return next(ctx, method, request)
	}
}
