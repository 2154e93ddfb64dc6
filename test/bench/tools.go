package main

import (
	"context"
	"fmt"
	"strings"
	"time"
)

// wikiLoads goes to the same nodes, with the same queries, in a wiki of any size, so
// that only the size differs. What it writes is marked with the transport, since
// a repeated write would do nothing.
func wikiLoads(ids, titles []string, transport string) []load {
	id := func(i int) string { return ids[i%len(ids)] }
	note := func(i int) string { return fmt.Sprintf("note-%d-over-%s", i, transport) }
	finding := func(i int) string { return fmt.Sprintf("Finding %d, over %s.", i, transport) }
	text := strings.Join(titles[:min(20, len(titles))], ".\n") + "\n\n- **Size**: Small / Large\n"
	return []load{ // the first three only read
		{tool: "read_node", arguments: func(i int) args { return args{"id": id(i)} }},
		{tool: "search_wiki", arguments: func(i int) args { return args{"query": titles[i%len(titles)]} }},
		{tool: "open_wiki", arguments: always(args{})},
		{tool: "get_node", arguments: func(i int) args { return args{"id": id(i)} }},
		{tool: "build_view", isSlow: true, arguments: always(args{"instruction": "number of nodes by type"})},
		{tool: "record_finding", arguments: func(i int) args { return args{"id": id(i), "text": finding(i)} }},
		{tool: "retract", arguments: func(i int) args { return args{"id": id(i), "finding": finding(i)} }},
		{tool: "ingest_document", arguments: func(i int) args { return args{"id": note(i), "content": "# " + note(i) + "\n\n" + text} }},
		{tool: "record_rule", arguments: func(i int) args {
			return args{"id": note(i), "when": args{"size": "Small"}, "outcomes": args{"cost": args{"value": "Low", "status": "success"}}}
		}},
		{tool: "link_nodes", arguments: func(i int) args { return args{"from": note(i), "to": id(i), "type": "refines"} }},
		{tool: "edit_node", arguments: func(i int) args { return args{"id": note(i), "append": "One more line."} }},
		{tool: "move_node", arguments: func(i int) args { return args{"id": note(i), "to": "moved/"} }},
		{tool: "delete_node", arguments: func(i int) args { return args{"id": "moved/" + note(i)} }},
		{tool: "ingest_folder", isSlow: true, arguments: always(args{})},
	}
}

// timeTools times the wiki's own tools. On stdio it goes on to reads that follow a write, and to rest.
func (w workspace) timeTools(ctx context.Context, ids, titles []string, table *growth) error {
	return w.overEachTransport(ctx, table, func(s server, transport string) error {
		loads := wikiLoads(ids, titles, transport)
		if err := w.timeLoads(ctx, s, transport, loads, table); err != nil || transport != "stdio" {
			return err
		}
		fewer := w
		fewer.calls = min(w.calls, 30)
		if err := fewer.timeLoads(ctx, s, transport, afterWrites(ctx, s, loads[:3]), table); err != nil {
			return err
		}
		table.add(transport+"\tthen idle", s.idle())
		return nil
	})
}

// afterWrites puts a new node before each call, which outdates what the server has worked out.
func afterWrites(ctx context.Context, s server, loads []load) (after []load) {
	for _, l := range loads {
		l.variant, l.before = "after a write", func(i int) error {
			_, err := s.call(ctx, "ingest_document", args{"content": fmt.Sprintf("# Before %s %d\n\nSee [[elsewhere]].\n", l.tool, i)}, new(struct{}))
			return err
		}
		after = append(after, l)
	}
	return after
}

// idle leaves a server alone until it rests, and then watches it.
func (s server) idle() sample {
	const restTime, watchTime = 65 * time.Second, 3 * time.Second
	time.Sleep(restTime)
	_, before := usage(s.pid)
	time.Sleep(watchTime)
	bytes, after := usage(s.pid)
	return sample{peakBytes: bytes, account: fmt.Sprintf("%.2f%% CPU", 100*(after-before).Seconds()/watchTime.Seconds())}
}
