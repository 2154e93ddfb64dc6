package main

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// A dialect is how to start a program's MCP server and search with it. Both give ten results.
type dialect struct {
	serve     []string
	tool      string
	arguments func(query string) args
	// ownMemory is whether the process that is started does the work.
	ownMemory bool
}

// A searchTask is a task that is the same for both programs but for the dialect.
type searchTask func(context.Context, workspace, dialect) (sample, error)

func overMCP(do searchTask) map[program]task {
	in := func(d dialect) task {
		return func(ctx context.Context, w workspace) (sample, error) {
			result, err := do(ctx, w, d)
			if !d.ownMemory {
				result.peakBytes = 0
			}
			return result, err
		}
	}
	return map[program]task{
		okfwiki: in(dialect{[]string{"serve", "--stdio"}, "search_wiki", func(query string) args { return args{"query": query} }, true}),
		// Keyword search with no model, which is qmd's fastest.
		qmd: in(dialect{[]string{"mcp"}, "query", func(query string) args {
			return args{"searches": []args{{"type": "lex", "query": query}}, "rerank": false}
		}, false}),
	}
}

func (d dialect) search(ctx context.Context, s server, query string) (_ sample, found bool, err error) {
	var answer struct{ Results []struct{} }
	result, err := s.call(ctx, d.tool, d.arguments(query), &answer)
	return result, len(answer.Results) > 0, err
}

var errNoQueries = errors.New("the pages have no titles or no prose to make queries from")

// firstAnswer times from starting the server to the answer to a search.
func firstAnswer(ctx context.Context, w workspace, d dialect) (sample, error) {
	titles := w.pages.queries(1, page.title)
	if len(titles) == 0 {
		return sample{}, errNoQueries
	}
	started := time.Now()
	s, err := serveStdio(ctx, w.command(ctx, d.serve...))
	if err != nil {
		return sample{}, err
	}
	_, found, err := d.search(ctx, s, titles[0])
	took := time.Since(started)
	return sample{took: took, peakBytes: s.stop(), account: fmt.Sprint("found results: ", found)}, err
}

// searchFor gives the median time of different searches, each sent once. Finding
// nothing is quicker than finding something, so the account says how often that was.
func searchFor(derive func(page) string) searchTask {
	return func(ctx context.Context, w workspace, d dialect) (result sample, err error) {
		queries := w.pages.queries(w.calls, derive)
		s, err := serveStdio(ctx, w.command(ctx, d.serve...))
		if err != nil {
			return sample{}, err
		}
		defer func() { result.peakBytes = s.stop() }()
		if _, _, err := d.search(ctx, s, "warm up"); err != nil {
			return sample{}, err
		}
		var samples []sample
		var withResults int
		for _, query := range queries {
			one, found, err := d.search(ctx, s, query)
			if errors.Is(err, errRefused) {
				continue
			} else if err != nil {
				return sample{}, err
			}
			if samples = append(samples, one); found {
				withResults++
			}
		}
		if len(samples) == 0 {
			return sample{}, errNoQueries
		}
		account := fmt.Sprintf("%d queries: %d with results, %d refused", len(queries), withResults, len(queries)-len(samples))
		return sample{took: median(samples), account: account}, nil
	}
}
