package server

import (
	"context"

	"github.com/okfwiki/okfwiki/server/wiki"
)

func (s *Server) addWikiTools() {
	w := s.wiki
	onConflict := map[string][]string{"on_conflict": {"overwrite", "keep"}}

	add(s, tool{
		name: "open_wiki", title: "Open the wiki", choices: map[string][]string{"kind": wiki.GapKinds()}, meta: showsApp(),
		description: "Show the wiki to the user, and get an overview: a page of nodes, the gaps ranked by how many nodes depend on them, each with a prompt that closes it, and the latest writes.",
	}, w.Overview)
	add(s, tool{
		name: "search_wiki", title: "Search the wiki",
		description: "Find nodes by their titles, text, findings and rule notes, the best first, each with a snippet and its section for read_node. " +
			"It matches words and their forms, not synonyms, so try other words if the first miss. Filters work with or without a query.",
	}, w.Search)

	add(s, tool{
		name: "read_node", title: "Read a node",
		description: "Read a node's text, variables, rules, findings, relations and backlinks. With settings, also get the outcomes under them. A long node comes in pages, with an outline to pick a section from.",
	}, w.Read)

	add(s, tool{
		name: "ingest_document", title: "Add or update a document", effect: replaces, choices: onConflict,
		description: "Store a document and make or update its node: markdown as content, or a docx, pdf, pptx, xlsx, csv, html, txt or zip file as base64. Bullets like `- **Team size**: Small / Medium / Large` become variables. " +
			"Bold-label bullets under a Metrics or Outcomes heading become metrics. A fence marked `html widget`, with inline style and script only, becomes the node's widget. " +
			"Findings, rules, relations and hand edits are kept on an update.",
	}, w.IngestDocument)

	add(s, tool{
		name: "ingest_folder", title: "Ingest the raw folder", effect: replaces, choices: onConflict,
		description: "Ingest the new and changed files in raw/. Returns within 45 s with counts and the documents that need attention; if remaining is above 0, call again.",
	}, func(ctx context.Context, request wiki.FolderRequest) (*wiki.FolderResult, error) {
		return w.IngestFolder(ctx, request, progressOf(ctx))
	})

	add(s, tool{
		name: "record_finding", title: "Record a finding", effect: adds,
		description: "Save an insight on a node, with the settings under which it holds, for every later reader.",
	}, w.RecordFinding)

	add(s, tool{
		name: "record_rule", title: "Record a rule", effect: adds,
		description: "Add a rule to a node: when its variables have these options, its metrics show these outcomes. The most specific matching rule wins, and of equals the latest.",
	}, w.RecordRule)

	add(s, tool{
		name: "link_nodes", title: "Link two nodes", effect: adds,
		description: "Add a typed relation from one node to another.",
	}, w.Link)

	add(s, tool{
		name: "retract", title: "Take back a finding, rule or relation", effect: replaces,
		description: "Remove one finding, rule, relation or pinned view from a node. Give one of them, as read_node shows it.",
	}, w.Retract)

	add(s, tool{
		name: "edit_node", title: "Edit a node", effect: replaces,
		description: "Change a node in place. Give one of: old and new; section and content; append; set. " +
			"The edit counts as a person's, so a later ingest never silently undoes it. It does not extract variables or metrics: for that, send the page to ingest_document.",
	}, w.Edit)

	add(s, tool{
		name: "move_node", title: "Move or rename a node", effect: replaces,
		description: "Give a node a new id and path. Every link and relation to it is rewritten.",
	}, w.Move)

	add(s, tool{
		name: "delete_node", title: "Delete a node", effect: replaces,
		description: "Delete a node, and learn what linked to it. Its source stays but is no longer ingested. The user can restore it for 30 days.",
	}, w.Delete)
}
