package okf

import "strings"

// Edit returns the file's text with the given frontmatter and body. Only the
// lines of keys and list entries that differ are touched, and new lines take the
// file's line ends. The result is parsed again, and refused unless it says
// exactly what was asked for. Its error is a [Diagnostic].
func (f *File) Edit(frontmatter Fields, body string) (string, error) {
	if f.Problem != nil {
		return "", *f.Problem
	}
	head, ok := f.editHead(frontmatter)
	if body != "" && head != "" && head != byteOrderMark && !strings.HasSuffix(head, "\n") {
		head += f.WithLineEnds("\n")
	}
	if ok {
		edited := Parse(head + body)
		if edited.Problem == nil && edited.Body == body && Map(edited.Frontmatter...).Equal(Map(frontmatter...)) {
			return edited.text, nil
		}
	}
	refusal := Diagnostic{
		Severity: SeverityError, Code: "uneditable-frontmatter", Line: f.blockLine(),
		Message: "the frontmatter cannot be edited without disturbing the rest of it",
		Remedy:  "write it as plain `key: value` lines with no anchors, within the size limit",
	}
	if f.isTOML {
		refusal.Message = "TOML frontmatter is read but not edited"
		refusal.Remedy = "rewrite it as YAML between --- lines, or ingest the file from raw/"
	}
	return "", refusal
}

// editHead returns all that goes before the body.
func (f *File) editHead(frontmatter Fields) (string, bool) {
	head := f.text[:len(f.text)-len(f.Body)]
	switch {
	case same(Map(f.Frontmatter...), Map(frontmatter...)):
		return head, true
	case f.isTOML:
		return "", false
	case f.end == 0:
		return head + f.WithLineEnds(Render(frontmatter, "")), true
	}
	s := splicer{lines: yamlLines(f.text[f.start:f.end]), withLineEnds: f.WithLineEnds}
	ok := s.mapping(f.tree, span{0, len(s.lines)}, f.Frontmatter, frontmatter)
	return head[:f.start] + s.out.String() + head[f.end:], ok
}

// WithLineEnds converts LF text to the line end of the file's first line.
func (f *File) WithLineEnds(text string) string {
	if first, _, _ := strings.Cut(f.text, "\n"); strings.HasSuffix(first, "\r") {
		return strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}

// same is [Value.Equal], but for telling "1" from 1 where a key is set to it.
func same(a, b Value) bool {
	if a.Kind != b.Kind || !a.Equal(b) {
		return false
	}
	for _, field := range a.Fields {
		if field.Value.Kind != b.Fields.Get(field.Key).Kind {
			return false
		}
	}
	return true
}
