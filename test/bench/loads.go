package main

import (
	"context"
	"fmt"
	"strings"
)

// slowCalls is how many calls are timed of a tool that looks at every file.
const slowCalls = 5

// A load is a tool, and the arguments of its ith call.
type load struct {
	tool string
	// variant tells a tool's rows apart.
	variant   string
	isSlow    bool
	arguments func(i int) args
	// before, if set, runs untimed ahead of each call and each run of the peer.
	before func(i int) error
	// peer, if set, is a command line that does the same job.
	peer string
}

// always gives every call the same arguments.
func always(arguments args) func(int) args { return func(int) args { return arguments } }

// overEachTransport gives use a new server on stdio, and then one on HTTP.
func (w workspace) overEachTransport(ctx context.Context, table *growth, use func(s server, transport string) error) error {
	for _, transport := range []string{"stdio", "HTTP"} {
		serve, command := serveStdio, w.command(ctx, "serve", "--stdio")
		if transport == "HTTP" {
			serve, command = serveHTTP, w.command(ctx, "serve", "--addr", "127.0.0.1:0")
		}
		settle()
		s, err := serve(ctx, command)
		if err != nil {
			return err
		}
		err = use(s, transport)
		if table.add(transport+"\tthe server's peak", sample{peakBytes: s.stop()}); err != nil {
			return err
		}
	}
	return nil
}

// timeLoads adds a row for each load. A tool and its peer take turns.
func (w workspace) timeLoads(ctx context.Context, s server, transport string, loads []load, table *growth) error {
	for _, l := range loads {
		calls := w.calls
		if l.isSlow {
			calls = min(calls, slowCalls)
		}
		var ours, theirs []sample
		for i := range calls {
			result, err := l.turn(i, func() (sample, error) { return s.call(ctx, l.tool, l.arguments(i), new(struct{})) })
			if ours = append(ours, result); err == nil && l.peer != "" {
				result, err = l.turn(i, func() (sample, error) { return w.shell(ctx, l.peer) })
				theirs = append(theirs, result)
			}
			if err != nil {
				return err
			}
		}
		// The first call pays for what is built on demand, which the median hides.
		row := sample{took: median(ours), account: "first " + brief(ours[0].took)}
		if theirs != nil {
			row.account += fmt.Sprintf(", %s %s (%.2f×)", strings.Fields(l.peer)[0], brief(median(theirs)), median(theirs).Seconds()/row.took.Seconds())
		}
		table.add(strings.TrimSpace(transport+"\t"+l.tool+" "+l.variant), row)
	}
	return nil
}

func (l load) turn(i int, timed func() (sample, error)) (sample, error) {
	if l.before != nil {
		if err := l.before(i); err != nil {
			return sample{}, err
		}
	}
	return timed()
}
