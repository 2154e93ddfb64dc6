package server

func (s *Server) addSearchTool() {
	add(s, tool{
		name: "search_wiki", title: "Search the wiki",
		description: "Find nodes by their titles, text, findings and rule notes, the best first, each with a snippet and its section for read_node. " +
			"It matches words and their forms, not synonyms, so try other words if the first miss. Filters work with or without a query.",
	}, s.wiki.Search)
}
