package conformance

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/host"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

type importerSuite struct {
	spec    host.Spec
	plugin  *host.Importer
	info    host.ImporterInfo
	samples []Sample
	// imports are what the samples gave at first.
	imports []stage.Import
}

func (s *importerSuite) checks(samples []Sample) []check {
	const cope = "convert what you can, or else fail the file with an error; markdown must be UTF-8"
	s.samples, s.imports = samples, make([]stage.Import, len(samples))
	garbage := make([]byte, 64<<10)
	_, _ = rand.NewChaCha8([32]byte{}).Read(garbage) // never fails
	return []check{
		{"description", `give it a name, and extensions such as ".docx"`, s.described},
		schemaCheck(s.info.OptionsSchema),
		{"empty file", cope, s.copesWith("empty", "")},
		{"garbage file", cope, s.copesWith("garbage", string(garbage))},
		{"CJK and other scripts", cope, s.copesWith("値班/手册", cjk)},
		{"file over 4 MiB", "read every chunk that you need; " + cope, s.copesWith("huge", strings.Repeat(playbook, overGRPCLimit/len(playbook)))},
		{"samples", "return at least one document, with names that are distinct relative paths", s.onSamples(s.converts)},
		{"truncated samples", cope, s.onSamples(s.truncated)},
		{"deterministic", "let the result depend only on the file and the options: no clock, chance or map order", s.onSamples(s.afterRestart)},
		{"concurrent calls", "share nothing that changes between calls, or lock it", s.onSamples(s.inParallel)},
	}
}

func convert(ctx context.Context, plugin *host.Importer, file Sample) (stage.Import, error) {
	return plugin.Import(ctx, file.Path, strings.NewReader(file.Content), int64(len(file.Content)))
}

func (s *importerSuite) described(context.Context) error {
	if len(s.info.Extensions) == 0 {
		return errors.New("it has no extensions, so it would be sent no file")
	}
	for _, extension := range s.info.Extensions {
		if len(extension) < 2 || extension[0] != '.' || extension != strings.ToLower(extension) {
			return fmt.Errorf("the extension %q lacks the dot, or is not in lower case", extension)
		}
	}
	return checkName(s.info.Name)
}

func (s *importerSuite) survives(ctx context.Context, file Sample) error {
	imported, err := convert(ctx, s.plugin, file)
	if err != nil {
		return err
	}
	return fault(imported.Diagnostics, breakdowns()...)
}

func (s *importerSuite) copesWith(stem, content string) func(context.Context) error {
	return func(ctx context.Context) error {
		for _, extension := range s.info.Extensions {
			if err := s.survives(ctx, Sample{"raw/" + stem + extension, content}); err != nil {
				return err
			}
		}
		return nil
	}
}

func (s *importerSuite) onSamples(run func(ctx context.Context, i int) error) func(context.Context) error {
	return func(ctx context.Context) error {
		if len(s.samples) == 0 {
			return errNoSamples
		}
		for i := range s.samples {
			if err := run(ctx, i); err != nil {
				return err
			}
		}
		return nil
	}
}

func (s *importerSuite) converts(ctx context.Context, i int) (err error) {
	if s.imports[i], err = convert(ctx, s.plugin, s.samples[i]); err != nil {
		return err
	}
	diagnostics := s.imports[i].Diagnostics
	if n := slices.IndexFunc(diagnostics, func(d okf.Diagnostic) bool { return d.Severity == okf.SeverityError }); n >= 0 {
		return diagnostics[n]
	} else if len(s.imports[i].Documents)+len(s.imports[i].Files) == 0 {
		return fmt.Errorf("%s gave no document", s.samples[i].Path)
	}
	return nil
}

func (s *importerSuite) truncated(ctx context.Context, i int) error {
	half := s.samples[i]
	half.Content = half.Content[:len(half.Content)/2]
	return s.survives(ctx, half)
}

func (s *importerSuite) repeat(ctx context.Context, plugin *host.Importer, i int) error {
	again, err := convert(ctx, plugin, s.samples[i])
	if err != nil {
		return err
	}
	return same(s.samples[i].Path, s.imports[i], again)
}

func (s *importerSuite) afterRestart(ctx context.Context, i int) error {
	fresh := host.NewImporter(s.spec)
	defer fresh.Close()
	return s.repeat(ctx, fresh, i)
}

func (s *importerSuite) inParallel(ctx context.Context, i int) error {
	return concurrently(func(n int) error { return s.repeat(ctx, s.plugin, (i+n)%len(s.samples)) })
}
