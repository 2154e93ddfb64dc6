package okf

import (
	"errors"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A File is a markdown text split into frontmatter and body.
type File struct {
	Frontmatter Fields
	// Body is all that follows the frontmatter, byte for byte.
	Body string
	// BodyLine is the line of the file on which Body starts.
	BodyLine int

	// Problem is set when the frontmatter is invalid. Frontmatter then holds the
	// keys that could be made out, and Unread the lines that could not.
	Problem *Diagnostic
	Unread  string

	text       string
	start, end int // of the lines between the delimiters; both 0 without frontmatter
	isTOML     bool
	tree       *yaml.Node
}

// Parse splits text. It never fails: what is not frontmatter is body.
func Parse(text string) *File {
	whole := &File{text: text, Body: strings.TrimPrefix(text, byteOrderMark), BodyLine: 1}
	file := delimit(text)
	if file == nil {
		return whole
	}
	block := text[file.start:file.end]
	var err error
	if file.isTOML {
		file.Frontmatter, err = parseTOML(block)
	} else {
		file.Frontmatter, file.tree, err = parseYAML(block)
	}
	if err == nil && len(file.Frontmatter) > 0 || strings.TrimSpace(block) == "" {
		return file
	}
	fault, invalid := errors.AsType[*SyntaxError](err)
	if file.isTOML {
		file.Unread = block
	} else if invalid {
		file.Frontmatter, file.Unread = salvage(block, fault)
		invalid = len(file.Frontmatter) > 0
	}
	if !invalid {
		// Prose or a heading between two rules.
		return whole
	}
	file.Problem = &Diagnostic{
		Severity: SeverityError, Code: "invalid-frontmatter", Line: file.blockLine() + fault.Line - 1,
		Message: "the frontmatter is invalid: " + fault.Message,
		Remedy:  "mend that line; a value that holds a colon or starts with a symbol needs quotes",
	}
	return file
}

// Skim returns a node's text less the line of its `ingested` key, which takes as
// long to parse as all the other keys. It is for readers that have no use for it.
func Skim(text string) string {
	if file := delimit(text); file != nil {
		if before, rest, found := strings.Cut(text[:file.end], "\n"+KeyIngested+": {"); found {
			if line, after, _ := strings.Cut(rest, "\n"); strings.Count(line, "}") == 1+strings.Count(line, "{") {
				return before + "\n" + after + text[file.end:]
			}
		}
	}
	return text
}

// delimit finds the frontmatter's lines, or returns nil.
func delimit(text string) *File {
	file := &File{text: text, BodyLine: 1}
	offset := len(text) - len(strings.TrimPrefix(text, byteOrderMark))
	opening := ""
	for line := range strings.Lines(text[offset:]) {
		mark := strings.TrimRight(line, " \t\r\n")
		offset += len(line)
		file.BodyLine++
		switch {
		case opening == "" && mark == "":
		case opening == "" && (mark == "---" || mark == "+++"):
			opening, file.start, file.isTOML = mark, offset, mark == "+++"
		case opening == "":
			return nil
		case mark == opening || mark == "..." && !file.isTOML:
			file.end, file.Body = offset-len(line), text[offset:]
			return file
		}
	}
	return nil
}

// blockLine is the line that follows the opening delimiter.
func (f *File) blockLine() int { return strings.Count(f.text[:f.start], "\n") + 1 }

// Line returns the file's line for a frontmatter value; see [LineInYAML].
func (f *File) Line(steps ...any) int { return f.blockLine() + lineOf(f.tree, steps) - 1 }

// Text returns the text that was parsed.
func (f *File) Text() string { return f.text }
