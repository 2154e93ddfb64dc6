package main

import (
	"context"
	"fmt"
	"strings"
	"time"
)

const (
	// slowCalls is how many calls are timed of a tool that looks at every file.
	slowCalls = 5
	// restTime is how long a server is left alone before it counts as idle, and
	// idleTime how long it is then watched.
	restTime, idleTime = 65 * time.Second, 3 * time.Second
)

// A load is a tool, and the arguments of its ith call.
type load struct {
	tool      string
	isSlow    bool
	arguments func(i int) args
}

// loads goes to the same nodes, with the same queries, in a wiki of any size, so
// that only the size differs. What it writes is marked with the transport, since
// a repeated write would do nothing.
func loads(ids, titles []string, transport string) []load {
	id := func(i int) string { return ids[i%len(ids)] }
	note := func(i int) string { return fmt.Sprintf("note-%d-over-%s", i, transport) }
	finding := func(i int) string { return fmt.Sprintf("Finding %d, over %s.", i, transport) }
	text := strings.Join(titles[:min(20, len(titles))], ".\n") + "\n\n- **Size**: Small / Large\n"
	return []load{ // the first three only read
		{"read_node", false, func(i int) args { return args{"id": id(i)} }},
		{"search_wiki", false, func(i int) args { return args{"query": titles[i%len(titles)]} }},
		{"open_wiki", false, func(int) args { return args{} }},
		{"get_node", false, func(i int) args { return args{"id": id(i)} }},
		{"build_view", true, func(int) args { return args{"instruction": "number of nodes by type"} }},
		{"record_finding", false, func(i int) args { return args{"id": id(i), "text": finding(i)} }},
		{"retract", false, func(i int) args { return args{"id": id(i), "finding": finding(i)} }},
		{"ingest_document", false, func(i int) args { return args{"id": note(i), "content": "# " + note(i) + "\n\n" + text} }},
		{"record_rule", false, func(i int) args {
			return args{"id": note(i), "when": args{"size": "Small"}, "outcomes": args{"cost": args{"value": "Low", "status": "success"}}}
		}},
		{"link_nodes", false, func(i int) args { return args{"from": note(i), "to": id(i), "type": "refines"} }},
		{"edit_node", false, func(i int) args { return args{"id": note(i), "append": "One more line."} }},
		{"move_node", false, func(i int) args { return args{"id": note(i), "to": "moved/"} }},
		{"delete_node", false, func(i int) args { return args{"id": "moved/" + note(i)} }},
		{"ingest_folder", true, func(int) args { return args{} }},
	}
}

// timeLoads starts a server, and then leaves it alone.
func (w workspace) timeLoads(ctx context.Context, transport string, loads []load, table *growth) (err error) {
	flushDisks()
	time.Sleep(settleTime)
	var s server
	if transport == "stdio" {
		s, err = serveStdio(ctx, w.command(ctx, "serve", "--stdio"))
	} else {
		s, err = serveHTTP(ctx, w.command(ctx, "serve", "--addr", "127.0.0.1:0"))
	}
	if err != nil {
		return err
	}
	defer func() { table.add(transport+"\tthe server's peak", sample{peakBytes: s.stop()}) }()
	for _, l := range loads {
		samples := make([]sample, w.calls)
		if l.isSlow {
			samples = samples[:min(slowCalls, w.calls)]
		}
		for i := range samples {
			if samples[i], err = s.call(ctx, l.tool, l.arguments(i), new(struct{})); err != nil {
				return err
			}
		}
		// The first call pays for what is built on demand, which the median hides.
		table.add(transport+"\t"+l.tool, sample{took: median(samples), account: "first " + brief(samples[0].took)})
	}
	if transport == "stdio" {
		if err := w.timeAfterWrites(ctx, s, loads[:3], table); err != nil {
			return err
		}
		time.Sleep(restTime)
		_, before := usage(s.pid)
		time.Sleep(idleTime)
		bytes, after := usage(s.pid)
		table.add(transport+"\tthen idle", sample{peakBytes: bytes, account: fmt.Sprintf("%.2f%% CPU", 100*(after-before).Seconds()/idleTime.Seconds())})
	}
	return nil
}

// timeAfterWrites times each call just after a new node, which outdates what the server has worked out.
func (w workspace) timeAfterWrites(ctx context.Context, s server, loads []load, table *growth) (err error) {
	for _, l := range loads {
		samples := make([]sample, min(w.calls, 30))
		for i := range samples {
			if _, err := s.call(ctx, "ingest_document", args{"content": fmt.Sprintf("# Before %s %d\n\nSee [[elsewhere]].\n", l.tool, i)}, new(struct{})); err != nil {
				return err
			}
			if samples[i], err = s.call(ctx, l.tool, l.arguments(i), new(struct{})); err != nil {
				return err
			}
		}
		table.add("stdio\t"+l.tool+" after a write", sample{took: median(samples)})
	}
	return nil
}
