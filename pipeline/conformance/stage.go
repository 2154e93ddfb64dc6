package conformance

import (
	"context"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline"
	"github.com/okfwiki/okfwiki/pipeline/host"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

type stageSuite struct {
	spec   host.Spec
	plugin *host.Stage
	info   host.StageInfo
	docs   []stage.Document
	// patches are those that the docs got in a call of their own.
	patches []stage.Patch
}

func (s *stageSuite) checks(samples []Sample) []check {
	const cope = "return a patch, which may be empty; to refuse a document, reject it or give an error diagnostic with a code"
	s.docs = ordinaryDocuments(samples)
	s.patches = make([]stage.Patch, len(s.docs))
	return []check{
		{"description", "give it a name", func(context.Context) error { return checkName(s.info.Name) }},
		schemaCheck(s.info.OptionsSchema),
		{"one result for each document", cope, s.eachAlone},
		{"patches are accepted", "mend the patch; docs/plugins.md lists what the host refuses", s.accepted},
		{"empty document", cope, s.copesWith(parse("raw/empty.md", ""))},
		{"CJK and other scripts", cope, s.copesWith(parse("raw/値班/手册.md", cjk))},
		{"odd frontmatter", "expect any value under any key; " + cope, s.copesWith(parse("raw/odd.md", oddFrontmatter))},
		{"document over 4 MiB", "raise gRPC's limit on received messages to 256 MiB, and keep time linear", s.copesWith(hugeDocument())},
		{"keeps records", "add to findings, rules, relations and pinned_views; do not replace or remove them", s.copesWith(recordedDocument())},
		{"deterministic", "let a patch depend only on the document and the options: no clock, chance or map order", s.afterRestart},
		{"batches", "return the results in the order of the documents, and keep no state between them", s.inBatch},
		{"concurrent calls", "share nothing that changes between calls, or lock it", s.inParallel},
	}
}

func process(ctx context.Context, plugin *host.Stage, docs ...stage.Document) ([]stage.Patch, error) {
	pointers := make([]*stage.Document, len(docs))
	for i := range docs {
		pointers[i] = &docs[i]
	}
	return plugin.Process(ctx, pointers)
}

func (s *stageSuite) diagnostics(doc stage.Document, patch stage.Patch) []okf.Diagnostic {
	return pipeline.Apply(doc, s.spec.Name, patch).Diagnostics
}

func (s *stageSuite) eachAlone(ctx context.Context) error {
	for i, doc := range s.docs {
		patches, err := process(ctx, s.plugin, doc)
		if err != nil {
			return err
		}
		s.patches[i] = patches[0]
	}
	return s.firstFault(breakdowns("stage-failed")...)
}

func (s *stageSuite) accepted(context.Context) error { return s.firstFault("patch-refused") }

func (s *stageSuite) firstFault(codes ...string) error {
	for i, doc := range s.docs {
		if err := fault(s.diagnostics(doc, s.patches[i]), codes...); err != nil {
			return err
		}
	}
	return nil
}

func (s *stageSuite) copesWith(doc stage.Document) func(context.Context) error {
	return func(ctx context.Context) error {
		patches, err := process(ctx, s.plugin, doc)
		if err != nil {
			return err
		}
		return fault(s.diagnostics(doc, patches[0]), breakdowns("stage-failed", "patch-refused", "records-dropped")...)
	}
}

// repeat sends some of the documents again in one batch, and expects the same patches.
func (s *stageSuite) repeat(ctx context.Context, plugin *host.Stage, indexes ...int) error {
	docs := make([]stage.Document, len(indexes))
	for n, i := range indexes {
		docs[n] = s.docs[i]
	}
	patches, err := process(ctx, plugin, docs...)
	for n := 0; err == nil && n < len(indexes); n++ {
		err = same(docs[n].Path, s.patches[indexes[n]], patches[n])
	}
	return err
}

func (s *stageSuite) afterRestart(ctx context.Context) error {
	fresh := host.NewStage(s.spec)
	defer fresh.Close()
	for i := range slices.Backward(s.docs) {
		if err := s.repeat(ctx, fresh, i); err != nil {
			return err
		}
	}
	return nil
}

// rotation lists every document's index, starting from the nth.
func (s *stageSuite) rotation(n int) []int {
	indexes := make([]int, len(s.docs))
	for i := range indexes {
		indexes[i] = (n + i) % len(s.docs)
	}
	return indexes
}

func (s *stageSuite) inBatch(ctx context.Context) error {
	return s.repeat(ctx, s.plugin, slices.Concat(s.rotation(0), s.rotation(3))...)
}

func (s *stageSuite) inParallel(ctx context.Context) error {
	return concurrently(func(n int) error { return s.repeat(ctx, s.plugin, s.rotation(n)...) })
}
