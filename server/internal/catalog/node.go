package catalog

import (
	"cmp"
	"errors"
	"io/fs"
	"strings"
	"unicode/utf8"

	"github.com/okfwiki/okfwiki/pipeline/charset"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// A Node is a node's file, read and split.
type Node struct {
	*okf.File
	Info store.Info
	// Revision identifies the file's bytes.
	Revision string
}

// ParseNode never fails. A file that is not UTF-8 is read as well as it can be,
// and has a Problem, so that it is not edited.
func ParseNode(bytes string, info store.Info) *Node {
	node := &Node{Info: info, Revision: okf.HashText(bytes)}
	if utf8.ValidString(bytes) {
		node.File = okf.Parse(bytes)
	} else {
		text, err := charset.Encoding{}.Decode(bytes)
		if err != nil {
			text = strings.ToValidUTF8(bytes, "\uFFFD")
		}
		node.File = okf.Parse(text)
		node.Problem = &okf.Diagnostic{
			Severity: okf.SeverityError, Code: "not-utf-8", Line: 1,
			Message: "the file " + cmp.Or(err, errors.New("is not UTF-8")).Error(), Remedy: "save it as UTF-8",
		}
	}
	if node.Problem != nil {
		node.Problem.Path = info.Path
	}
	return node
}

// Edit returns the node's file with the given content.
func (n *Node) Edit(frontmatter okf.Fields, body string) (store.File, error) {
	text, err := n.File.Edit(frontmatter, body)
	if refusal, ok := errors.AsType[okf.Diagnostic](err); ok {
		refusal.Path = n.Info.Path
		err = refusal
	}
	return store.File{Path: n.Info.Path, Text: text, Replaces: n.Revision}, err
}

// Explain turns an error about a file into a diagnostic with a remedy.
func Explain(name string, err error) okf.Diagnostic {
	if diagnostic, ok := errors.AsType[okf.Diagnostic](err); ok {
		diagnostic.Path = cmp.Or(diagnostic.Path, name)
		return diagnostic
	}
	d := okf.Diagnostic{Severity: okf.SeverityError, Code: "file-error", Path: name, Message: err.Error(), Remedy: "remove the cause and try again"}
	if failure, ok := errors.AsType[*store.FileError](err); ok {
		d.Path, d.Message = failure.Path, failure.Err.Error()
	}
	switch {
	case errors.Is(err, store.ErrSymlink):
		d.Code, d.Remedy = "symbolic-link", "put the file or folder itself there"
	case errors.Is(err, store.ErrIrregular):
		d.Code, d.Remedy = "not-a-file", "move it out of the way"
	case errors.Is(err, store.ErrTooLarge):
		d.Code, d.Remedy = "too-large", "split it"
	case errors.Is(err, fs.ErrPermission):
		d.Code, d.Remedy = "permission-denied", "change its permissions"
	}
	return d
}
