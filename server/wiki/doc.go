// Package wiki has the operations on a wiki. Each is written once, here, and is
// called by both the MCP server and the command line.
//
// A request's tags describe the matching tool's arguments. A result is its
// structured content, and its String method is the same answer as text.
//
// The files come in families, and a * stands for the rest of a name.
//
// The operations:
//
//	reading          overview, read*, search*, gaps*, resources, prompts
//	writing a node   edit, record, retract, move, delete, restore, versions
//	ingesting        ingest*, classify, train, worker
//	setting up       init, plugins, check*
//	the app          display* (a node as HTML), image, browse*
//	views of data    chart, pin*
//	git              pending, save*, sync, history, repo, worktree
//	a library        library_*, teach*
//
// What they share:
//
//	wiki             opening and closing
//	engine, rest     keeping the plugins up, and letting go when idle
//	find, section    from an argument to a node, and to a part of one
//	arguments, user  limits on a request, and who made it
//	rewrite          changing one node, again if another writer came first
//	page*            cutting a result into pages
//	text             a result as text
package wiki
