package server

import (
	"context"

	"github.com/okfwiki/okfwiki/server/wiki"
)

func (s *Server) addViewTools() {
	build := tool{
		name: "build_view", title: "Chart the wiki's data", meta: showsApp(),
		description: "Show the user a line, bar, stat, table or flow of the databases and sheets in data/ and raw/, or of the wiki's nodes, findings and log, and get its numbers. " +
			"Give an instruction. If the status is needs_clarification, ask the user, or call again with a spec from the options or of your own.",
	}
	draw := func(ctx context.Context, query wiki.ChartQuery) (*wiki.Chart, error) {
		return s.wiki.BuildChart(ctx, wiki.ChartRequest{ChartQuery: query})
	}
	if s.options.ReadOnly {
		add(s, build, draw)
	} else {
		build.effect = adds
		add(s, build, s.wiki.BuildChart)
	}

	add(s, tool{
		name: "get_view", title: "Get a view for display", meta: appOnly(),
		description: "For an app: a view, or one that is pinned to a node. To make one, use build_view.",
	}, func(ctx context.Context, request wiki.ShownChartRequest) (*wiki.Chart, error) {
		if request.ID != "" {
			return s.wiki.PinnedChart(ctx, request.ID, request.Name, request.TimeZone)
		}
		return draw(ctx, request.ChartQuery)
	})
}
