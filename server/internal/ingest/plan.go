package ingest

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// plan gives a job its names and its files: source, widget, and last the node.
// It reports false, having failed the job, if it cannot.
func (j *job) plan(names *names) bool {
	change, err := j.files(names)
	if err != nil {
		j.fail(err)
		return false
	}
	j.change = change
	return true
}

func (j *job) files(names *names) (*store.Change, error) {
	change, fields := new(store.Change), &j.merged.Frontmatter
	if j.direct != nil && j.direct.changesSource(j.source) {
		change.Files = append(change.Files, j.direct.file)
	}
	if j.direct != nil {
		change.Files = append(change.Files, j.direct.ignoring...)
	}
	if j.node == nil {
		if err := j.name(names); err != nil {
			return nil, err
		}
	}
	*fields = fields.With(okf.KeySources, j.sourceFiles())
	change.Files = append(change.Files, j.widgetFiles(names)...)
	*fields = fields.With(okf.KeyIngested, j.merged.Baseline.Value())

	if j.node == nil {
		*fields = inCustomaryOrder(fields.With(okf.KeyID, okf.Text(j.ID)))
		change.Files = append(change.Files, store.File{Path: j.Path, Text: okf.Render(*fields, j.merged.Body)})
		change.Log = store.Logged("ingest", j.ID, j.title())
		return change, nil
	}
	if j.merged.Body != j.node.Body {
		j.merged.Body = j.node.WithLineEnds(okf.Normalize(j.merged.Body))
	}
	node, err := j.node.Edit(*fields, j.merged.Body)
	change.Files, change.Log = append(change.Files, node), store.Logged("update", j.ID, j.title())
	return change, err
}

// name chooses a new node's path and id.
func (j *job) name(names *names) (err error) {
	namesake := cmp.Or(j.source.namesake, j.Source)
	if j.direct != nil {
		namesake = j.direct.namesake
	}
	namesake = strings.TrimPrefix(namesake, store.RawDir+"/")
	if j.Path, err = names.nodePath(namesake); err != nil {
		return err
	}
	fromPath := okf.Stem(names.catalog.Layout.Within(j.Path))
	if fromPath != okf.Stem(namesake) {
		j.report(okf.SeverityNote, "name-taken", "its name is taken or reserved, so its node is "+j.Path, "")
	}
	own := okf.OneLine(j.merged.Frontmatter.Text(okf.KeyID))
	if j.direct != nil {
		own = j.direct.newID(own, j.merged.Frontmatter.Text(okf.KeyTitle))
	}
	j.ID = names.id(own, fromPath)
	if j.direct == nil && own != "" && j.ID != own {
		j.report(okf.SeverityNote, "id-taken", fmt.Sprintf("another node has the id %q, so this one has %q", own, j.ID), "")
	}
	return nil
}

// sourceFiles binds the node to the job's source, in place of its former one.
func (j *job) sourceFiles() okf.Value {
	listed, bound := j.merged.Frontmatter.Get(okf.KeySources), catalog.SourcesOf(j.merged.Frontmatter)
	if len(bound) > 0 && bound[0] == j.Source {
		return listed
	}
	others := slices.DeleteFunc(slices.Clone(listed.Entries()), func(entry okf.Value) bool {
		return len(bound) > 0 && path.Clean(entry.Text) == bound[0]
	})
	return okf.List(slices.Insert(others, 0, okf.Text(j.Source))...)
}

func (j *job) widgetFiles(names *names) []store.File {
	fields, file := &j.merged.Frontmatter, j.widget
	if j.merged.Widget == file.Text {
		return nil
	}
	// A copied node shares its original's widget, which must not change under that.
	if names.catalog.Count(catalog.ByWidget, fields.Text(okf.KeyWidget)) > 1 {
		file = store.File{}
	}
	file.Text, file.Remove = j.merged.Widget, j.merged.Widget == ""
	switch {
	case file.Remove:
		if *fields = fields.Without(okf.KeyWidget); file.Path == "" {
			return nil
		}
	case file.Path == "":
		id := names.widgetID(j.ID)
		*fields, file.Path = fields.With(okf.KeyWidget, okf.Text(id)), catalog.WidgetPath(id)
	}
	return []store.File{file}
}

// inCustomaryOrder puts what a node is first, and the machine's record last.
func inCustomaryOrder(fields okf.Fields) okf.Fields {
	order := []string{
		okf.KeyType, okf.KeySubtype, okf.KeyID, okf.KeyTitle, okf.KeyCreated, okf.KeySources, "",
		okf.KeyVariables, okf.KeyMetrics, okf.KeyRules, okf.KeyFindings, okf.KeyRelations, okf.KeyPins, okf.KeyWidget, okf.KeyIngested,
	}
	rank := func(field okf.Field) int {
		if i := slices.Index(order, field.Key); i >= 0 {
			return i
		}
		return slices.Index(order, "")
	}
	return slices.SortedStableFunc(slices.Values(fields), func(a, b okf.Field) int { return cmp.Compare(rank(a), rank(b)) })
}

// preview plans a job that is not to be written, and shows its changes.
func (j *job) preview(names *names) {
	if !j.writes() || !j.plan(names) {
		return
	}
	for _, file := range j.change.Files {
		switch file.Path {
		case j.Source, store.IgnoreFile:
		case j.Path:
			before := ""
			if j.node != nil {
				before = j.node.Text()
			}
			j.Diff = Diff(file.Path, file.Path, before, file.Text) + j.Diff
		default:
			j.Diff += Diff(file.Path, file.Path, j.widget.Text, file.Text)
		}
	}
}
