package catalog

import (
	"path"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/config"
	"github.com/okfwiki/okfwiki/server/internal/merge"
	"github.com/okfwiki/okfwiki/server/internal/search"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

func summarize(layout config.Layout, node *Node, outline *okf.Outline) *Entry {
	fields, name := node.Frontmatter, node.Info.Path
	baseline, variables, findings, rules := merge.BaselineOf(fields), fields.Variables(), fields.Findings(), fields.Rules()
	author := fields.Get("generated").Fields.Text("by")
	entry := &Entry{
		Path: name, Stamp: node.Info.Stamp, Modified: node.Info.Modified.UnixNano(), Revision: node.Revision,
		ID:         layout.ID(name, fields),
		Title:      okf.Truncate(okf.Title(fields, outline, name), okf.MaxTitleBytes),
		Type:       okf.Truncate(fields.Text(okf.KeyType), okf.MaxTitleBytes),
		SourceHash: baseline.Source,
		Edited:     baseline.Version > 0 && !baseline.OwnsBody(node.Body),
		Status:     okf.Truncate(fields.Text("status"), okf.MaxTitleBytes),
		Unverified: author != "" && !strings.HasPrefix(author, "human:") && search.Trust(fields) == search.Unverified,
		Doubtful:   merge.IsDoubtful(baseline.Confidence(fields)),
		StaleAfter: fields.Text("stale_after"),
		Widget:     fields.Text(okf.KeyWidget),
		Variables:  int32(len(variables)),
		Findings:   int32(len(findings)),
		Rules:      int32(len(rules)),
		aliases:    listOf(append(fields.Get("aliases").Strings(), fields.Get("alias").Strings()...)),
		formerly:   listOf(fields.Get(okf.KeyMovedFrom).Strings()),
		links:      listOf(packLinks(fields, outline)),
	}
	for _, rule := range rules {
		if variables.Check(rule.When) != nil {
			entry.DeadRules++
		}
	}
	for _, finding := range findings {
		// A baseline rule matches every finding, and has learnt from none.
		if len(variables) > 0 && !slices.ContainsFunc(rules, func(rule okf.Rule) bool {
			return rule.Matches(finding.Settings) && (len(rule.When) > 0 || len(finding.Settings) == 0)
		}) {
			entry.Undistilled++
		}
	}
	if sources := SourcesOf(fields); len(sources) > 0 {
		entry.Source, entry.citations = sources[0], listOf(sources[1:])
	}
	entry.Unported = entry.Widget == "" && slices.ContainsFunc(outline.Fences, func(fence okf.Fence) bool {
		// Most jsx is a code sample. Beside sliders it was meant as a widget.
		words := strings.Fields(strings.ToLower(fence.Info))
		return len(words) > 0 && (words[0] == "jsx" && entry.Variables > 0 || slices.Contains(words[1:], "widget"))
	})
	return entry
}

// SourcesOf returns those of a node's `source_files` that are in raw/.
func SourcesOf(frontmatter okf.Fields) []string {
	var sources []string
	for _, source := range frontmatter.Get(okf.KeySources).Strings() {
		if source = path.Clean(source); strings.HasPrefix(source, store.RawDir+"/") && store.CheckPath(source) == nil {
			sources = append(sources, source)
		}
	}
	return sources
}

func packLinks(fields okf.Fields, outline *okf.Outline) []string {
	var packed []string
	for _, relation := range fields.Relations() {
		packed = append(packed, string(RelationLink)+relation.ID)
	}
	for _, link := range slices.Concat(fields.Without(okf.KeyRelations, okf.KeyIngested).Links(), outline.Links) {
		packed = append(packed, string(LinkOf(link).Kind)+link.Target)
	}
	slices.Sort(packed)
	return slices.Compact(packed)
}
