package merge

import (
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// These merge what two people did to the same file in two clones.

// A LineMerger merges texts line by line. With keepBoth, it never finds a conflict.
type LineMerger func(base, ours, theirs string, keepBoth bool) (merged string, ok bool)

// Appended merges a file that both sides add to, such as the log. Two equal
// additions are two events, where a merge by lines would see one.
func Appended(base, ours, theirs string, lines LineMerger) (string, bool) {
	own, weAppended := strings.CutPrefix(ours, base)
	if !weAppended || !strings.HasPrefix(theirs, base) {
		return lines(base, ours, theirs, true)
	}
	if own != "" && theirs != base && theirs != "" && !strings.HasSuffix(theirs, "\n") {
		theirs += "\n"
	}
	return theirs + own, true
}

// Nodes merges the frontmatter key by key and entry by entry, and the body by
// lines. It reports false if the two sides disagree.
func Nodes(baseText, ourText, theirText string, lines LineMerger) (string, bool) {
	if ourText == theirText {
		return ourText, true
	}
	base, ours, theirs := okf.Parse(baseText), okf.Parse(ourText), okf.Parse(theirText)
	if base.Problem != nil || ours.Problem != nil || theirs.Problem != nil {
		return lines(baseText, ourText, theirText, false)
	}
	fields, ok := threeWayFields(base.Frontmatter, ours.Frontmatter, theirs.Frontmatter, false)
	body := theirs.Body
	if ours.Body != base.Body && ours.Body != theirs.Body && ok {
		if body = ours.Body; theirs.Body != base.Body {
			body, ok = lines(base.Body, ours.Body, theirs.Body, false)
		}
	}
	if !ok {
		return "", false
	}
	return rewritten(base, ours, theirs, fields, body, lines)
}

// rewritten returns a file with the merged content, and the comments of both sides.
func rewritten(base, ours, theirs *okf.File, fields okf.Fields, body string, lines LineMerger) (string, bool) {
	added := slices.Concat(newComments(base, ours), newComments(base, theirs))
	isWhole := func(text string) bool {
		return !slices.ContainsFunc(added, func(comment string) bool { return !strings.Contains(text, comment) })
	}
	var edited [3]string
	for i, side := range []*okf.File{theirs, ours, base} {
		var err error
		if edited[i], err = side.Edit(fields, body); err != nil {
			return lines(base.Text(), ours.Text(), theirs.Text(), false) // as with TOML
		} else if isWhole(edited[i]) {
			return edited[i], true
		}
	}
	// With the same content in all three, only comments and layout are left to merge.
	text, ok := lines(edited[2], edited[1], edited[0], false)
	return text, ok && isWhole(text) && okf.Map(okf.Parse(text).Frontmatter...).Equal(okf.Map(fields...))
}

// newComments returns what follows a # in the frontmatter, if the base lacks it.
func newComments(base, side *okf.File) (comments []string) {
	for line := range strings.Lines(strings.TrimSuffix(side.Text(), side.Body)) {
		line = " " + strings.TrimSpace(line)
		if at := strings.Index(line, " #"); at >= 0 && !strings.Contains(base.Text(), line[at+1:]) {
			comments = append(comments, line[at+1:])
		}
	}
	return comments
}

// threeWayFields takes their side of a disagreement if isDerived.
func threeWayFields(base, ours, theirs okf.Fields, isDerived bool) (merged okf.Fields, ok bool) {
	keys := slices.Clone(theirs)
	for _, field := range ours {
		if _, listed := theirs.Lookup(field.Key); !listed {
			keys = append(keys, field)
		}
	}
	for _, field := range keys {
		// What the pipeline proposed, and when, is nobody's opinion.
		derived := isDerived || field.Key == okf.KeyIngested || field.Key == okf.KeyCreated && !base.Has(okf.KeyCreated)
		value, agreed := threeWay(field.Key, versionOf(base, field.Key), versionOf(ours, field.Key), versionOf(theirs, field.Key), derived)
		if !agreed {
			return nil, false
		} else if value != nil {
			merged = append(merged, okf.Field{Key: field.Key, Value: *value})
		}
	}
	return merged, true
}

// threeWay merges one key's versions, of which nil is a missing one.
func threeWay(key string, base, ours, theirs *okf.Value, isDerived bool) (*okf.Value, bool) {
	equal := func(a, b *okf.Value) bool { return (a == nil) == (b == nil) && (a == nil || a.Equal(*b)) }
	b, o, t := orZero(base), orZero(ours), orZero(theirs)
	switch {
	case equal(ours, base) || equal(ours, theirs):
		return theirs, true
	case equal(theirs, base):
		return ours, true
	case slices.Contains(okf.RecordedKeys(), key) || o.Kind == okf.KindList && t.Kind == okf.KindList:
		was, kept := okf.NewSet(b.Entries()...), okf.NewSet(o.Entries()...)
		entries := slices.DeleteFunc(slices.Clone(t.Entries()), func(entry okf.Value) bool { return was.Has(entry) && !kept.Has(entry) })
		if entries = okf.Union(entries, slices.DeleteFunc(slices.Clone(o.Entries()), was.Has)); len(entries) == 0 {
			return nil, true
		}
		return new(okf.List(entries...)), true
	case o.Kind == okf.KindMap && t.Kind == okf.KindMap:
		fields, ok := threeWayFields(b.Fields, o.Fields, t.Fields, isDerived)
		return new(okf.Map(fields...)), ok
	}
	return theirs, isDerived
}
