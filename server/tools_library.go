package server

import "github.com/okfwiki/okfwiki/server/wiki"

func (s *Server) addLibraryTools() {
	w := s.wiki

	add(s, tool{
		name: "list_areas", title: "List the areas",
		description: "List the areas under which permanent notes and guidance are filed.",
	}, w.Areas)

	add(s, tool{
		name: "list_projects", title: "List the projects",
		description: "List each project's slug and the path of its README.",
	}, w.Projects)

	add(s, tool{
		name: "list_fleeting", title: "List the inbox",
		description: "List the fleeting notes, each with its length and first line.",
	}, w.Fleeting)

	add(s, tool{
		name: "list_permanent_notes", title: "List an area's notes",
		description: "List the permanent notes of an area, at any depth.",
	}, w.PermanentNotes)

	add(s, tool{
		name: "search_notes", title: "Find lines in the notes",
		description: "Find the lines of notes and publications that match a regular expression, 50 at a time, in order of path. For a ranked search by words, use search_wiki.",
	}, w.SearchNotes)

	add(s, tool{
		name: "get_note", title: "Read a note",
		description: "Get a file's text as it is, frontmatter included. A long one comes in parts: read them all before update_note.",
	}, w.Note)

	add(s, tool{
		name: "get_guidance", title: "Read guidance",
		description: "Get the user's guidance on a topic, from whichever area has it.",
	}, w.Guidance)

	add(s, tool{
		name: "get_source_annotations", title: "Read a book's annotations",
		description: "Get a book's quotes and reading notes, and the blocks of the inbox that link to it.",
	}, w.SourceAnnotations)

	add(s, tool{
		name: "create_note", title: "Create a note", effect: adds, choices: map[string][]string{"kind": wiki.NoteKinds()},
		description: "Write a new note. It never overwrites one. Prefer an area from list_areas: any other name makes a new area.",
	}, w.CreateNote)

	add(s, tool{
		name: "update_note", title: "Replace a note", effect: replaces,
		description: "Replace a note's whole text. Its findings, rules and relations are kept, and the user can restore the old text. For a small change, use edit_node.",
	}, w.UpdateNote)

	add(s, tool{
		name: "append_fleeting", title: "Capture a thought", effect: adds, appends: true,
		description: "Add a thought to today's note in the inbox, under the time.",
	}, w.AppendFleeting)

	add(s, tool{
		name: "add_quote", title: "File a quote", effect: adds, appends: true,
		description: "File a quote in its source's literature note, which is made if need be. The reason must be the user's own words.",
	}, w.AddQuote)

	add(s, tool{
		name: "add_literature_section", title: "Add a reading note", effect: adds, appends: true,
		description: "Add a dated reading note to a book's literature note, which is made if need be.",
	}, w.AddReadingNote)
}
