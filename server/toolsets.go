package server

import (
	"slices"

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
		{"wiki", always, func(s *Server) { s.addWikiTools(); s.addAppTools() }},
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
