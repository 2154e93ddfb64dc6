package main

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"
)

// library times the library, teach and git tools in a knowledge library that has a
// remote. Their peers, rg and git, must be on the PATH.
func (b bench) library(ctx context.Context, pages corpus) error {
	if _, err := exec.LookPath("rg"); err != nil { // its pipe would hide that
		return err
	}
	return b.atEachSize(pages, func(_, all corpus, table *growth) error {
		w, err := b.newWorkspace(okfwiki, ".", all.shelved())
		if err != nil {
			return err
		}
		if err := w.putInGit(ctx); err != nil {
			return err
		}
		// This fills the cache, so that no server indexes while it is timed.
		if _, _, err := w.time(ctx, "search", "warm up"); err != nil {
			return err
		}
		return w.overEachTransport(ctx, table, func(s server, transport string) error {
			return w.timeLoads(ctx, s, transport, slices.Concat(searchLoads(), noteLoads(transport), teachLoads(transport), w.gitLoads(transport)), table)
		})
	})
}

const firstNote = "03-permanent-notes/area-0/note-0.md"

// shelved files the pages as notes: a tenth each as guidance, on books and in the
// inbox, and the rest in seven areas.
func (c corpus) shelved() (notes corpus) {
	var folders []string
	for area := range 7 {
		folders = append(folders, fmt.Sprint("03-permanent-notes/area-", area))
	}
	folders = append(folders, "04-guidance/area-0", "02-literature-notes/books", "01-fleeting-notes")
	for i, p := range c {
		notes = append(notes, page{fmt.Sprintf("%s/note-%d.md", folders[i%len(folders)], i), p.text})
	}
	return notes
}

// searchLoads has a query that fills a page at once, and others that read every note.
// Ripgrep too is stopped after a page, and need not keep to the order of paths.
func searchLoads() (loads []load) {
	for _, query := range []string{"the", "zeppelin", "(?i)zeppelin|giraffe", `\w+ing zeppelin`, `[A-Z]{12}[0-9]{12}`} {
		loads = append(loads, load{
			tool: "search_notes", variant: query, isSlow: true, arguments: always(args{"query": query}),
			peer: "rg --line-number --no-ignore '" + query + "' . | head -n 51",
		})
	}
	return loads
}

// noteLoads marks what it writes with the transport, as [wikiLoads] does.
func noteLoads(transport string) []load {
	book := "book-over-" + strings.ToLower(transport)
	name := func(i int) string { return fmt.Sprintf("%s-%d", book, i) }
	return []load{
		{tool: "list_areas", arguments: always(args{})},
		{tool: "list_fleeting", arguments: always(args{})},
		{tool: "list_permanent_notes", arguments: always(args{"area": "area-0"})},
		{tool: "get_note", arguments: always(args{"path": firstNote})},
		{tool: "get_guidance", arguments: always(args{"topic": "note-7"})},
		{tool: "create_note", arguments: func(i int) args {
			return args{"kind": "permanent", "area_or_path": "area-0", "title": name(i), "content": "A note.\n"}
		}},
		{tool: "update_note", arguments: func(i int) args {
			return args{"path": "03-permanent-notes/area-0/" + name(i) + ".md", "content": "A better note.\n"}
		}},
		{tool: "append_fleeting", arguments: func(i int) args { return args{"content": "On [[" + book + "]]: " + name(i)} }},
		{tool: "add_quote", arguments: func(i int) args {
			return args{"source_title": book, "author": "A. Writer", "text": name(i), "why": "It is short."}
		}},
		{tool: "add_literature_section", arguments: func(i int) args {
			return args{"book_slug": book, "title": book, "author": "A. Writer", "text": name(i)}
		}},
		{tool: "get_source_annotations", isSlow: true, arguments: always(args{"book_slug": book})},
	}
}

// teachLoads makes a course with a lesson for each call, and then reads it.
func teachLoads(transport string) []load {
	course := "course-over-" + strings.ToLower(transport)
	lesson := func(i int) string { return fmt.Sprintf("05-projects/%s/teach/lessons/%04d-step.html", course, i+1) }
	html := "<title>Draft</title>" + strings.Repeat("<p>One idea, <em>then</em> a question about it.</p>\n", 200)
	return []load{
		{tool: "save_lesson_plan", arguments: func(i int) args {
			return args{"book_slug": course, "title": course, "author": "A. Writer", "section": fmt.Sprint("Chapter ", i), "plan": "- A lesson", "why": "To learn."}
		}},
		{tool: "write_teach_file", arguments: func(i int) args { return args{"project": course, "path": lesson(i), "content": html} }},
		{tool: "edit_teach_file", arguments: func(i int) args { return args{"project": course, "path": lesson(i), "old": "Draft", "new": "A step"} }},
		{tool: "get_lesson", arguments: func(i int) args { return args{"path": lesson(i)} }},
		{tool: "list_lessons", arguments: always(args{"project": course})},
		{tool: "teach_start", arguments: always(args{"project": course})},
		{tool: "list_projects", arguments: always(args{})},
	}
}
