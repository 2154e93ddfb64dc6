package server

import (
	"context"

	"github.com/okfwiki/okfwiki/server/wiki"
)

// addAppTools adds the tools that hosts keep from the model. The app gets all of
// its data from these, since some hosts pass on no result of the call that opened it.
func (s *Server) addAppTools() {
	add(s, tool{
		name: "get_node", title: "Get a node for display", meta: appOnly(),
		description: "For an app: a node as HTML, with its widget, rules and links. To read a node, use read_node.",
	}, s.wiki.Display)

	add(s, tool{
		name: "get_image", title: "Get an image for display", meta: appOnly(),
		description: "For an app: an image of the wiki, as a data URI in parts.",
	}, s.wiki.Image)

	add(s, tool{
		name: "browse_wiki", title: "Get a list for display", meta: appOnly(), choices: map[string][]string{"part": wiki.BrowseParts()},
		description: "For an app: one part of its home or sidebar. For an overview, use open_wiki.",
	}, func(ctx context.Context, request wiki.BrowseRequest) (*wiki.Part, error) {
		part, err := s.wiki.Browse(ctx, request)
		if err == nil && part.Home != nil {
			part.ReadOnly, part.Git, part.Views = s.options.ReadOnly, s.offers("git"), s.offers("views")
		}
		return part, err
	})
}
