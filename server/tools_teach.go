package server

import (
	"context"

	"github.com/okfwiki/okfwiki/server/internal/library"
	"github.com/okfwiki/okfwiki/server/wiki"
)

func (s *Server) addTeachTools() {
	w := s.wiki

	add(s, tool{
		name: "teach_start", title: "Start teaching",
		description: "Call this first when the user wants to be taught in a project. It returns how to teach, and the state of the course: mission, plan, learning records, lessons and assets.",
	}, w.StartTeaching)

	add(s, tool{
		name: "list_lessons", title: "List a course's lessons",
		description: "List a project's lessons in order, each with the url at which the user can open it.",
	}, func(ctx context.Context, request wiki.CourseRequest) (*wiki.LessonList, error) {
		return w.Lessons(request, s.lessonURLs(ctx, request.Project))
	})

	add(s, tool{
		name: "get_lesson", title: "Read a lesson",
		description: "Get a lesson or a reference page as plain text. For its HTML, use get_note.",
	}, w.Lesson)

	add(s, tool{
		name: "write_teach_file", title: "Write a file of a course", effect: replaces,
		description: "Make or replace a file in a project's teach folder: " + library.WorkspaceRule + ".",
	}, w.WriteTeachFile)

	add(s, tool{
		name: "edit_teach_file", title: "Edit a file of a course", effect: replaces, appends: true,
		description: "Replace one piece of text in a file in a project's teach folder.",
	}, w.EditTeachFile)

	add(s, tool{
		name: "save_lesson_plan", title: "Save a book's lesson plan", effect: replaces,
		description: "Add or replace one section of the lesson plan for a book. The first call makes the book's project and course. Returns the paths written, to pass to save_changes.",
	}, w.SaveLessonPlan)
}
