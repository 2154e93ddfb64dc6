package server

func (s *Server) addGitTools() {
	add(s, tool{
		name: "list_pending_changes", title: "List unsaved changes",
		description: "List the files that save_changes would commit. Other tools only write to disk.",
	}, s.wiki.PendingChanges)

	add(s, tool{
		name: "save_changes", title: "Save to git", effect: adds, reachesOut: true,
		description: "Commit the wiki's changes, rebase them on the remote's, and push. Call it only when the user says to save.",
	}, s.wiki.Save)

	add(s, tool{
		name: "node_history", title: "Read a node's history",
		description: "Who changed a node, when, and what changed, newest first.",
	}, s.wiki.History)
}
