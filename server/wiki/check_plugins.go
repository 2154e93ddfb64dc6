package wiki

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/okfwiki/okfwiki/pipeline/host"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/roster"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// checkPlugins starts each plugin that may run, to have it judge its options.
func (w *Wiki) checkPlugins(ctx context.Context) []okf.Diagnostic {
	settings, plugins, err := w.roster()
	errs := append(make([]error, len(plugins.Members)), err, plugins.Refusal())
	var starting sync.WaitGroup
	for i, m := range plugins.Members {
		if m.Doubt == "" && m.Spec.Options != nil && (m.Role == Stage || m.Steps != nil) {
			starting.Go(func() { errs[i] = tryStart(ctx, m) })
		}
	}
	starting.Wait()
	if len(plugins.Problems) == 0 && err == nil && w.builtInSpecs("preserve") != nil &&
		!slices.ContainsFunc(plugins.Members, func(m roster.Member) bool { return m.BuiltIn.Name == "preserve" }) {
		errs = append(errs, okf.Diagnostic{
			Severity: okf.SeverityWarning, Code: "no-preserve", Path: store.ConfigFile, Line: settings.Line("stages"),
			Message: "`stages` replaces the default list, and this one lacks preserve, so a source may fail once its node has a finding",
			Remedy:  "list the built-in stages that you want too: classify, variables, metrics, widget, preserve",
		})
	}
	return diagnosticsIn(errors.Join(errs...))
}

func tryStart(ctx context.Context, m roster.Member) (err error) {
	if m.Role == Stage {
		stage := host.NewStage(m.Spec)
		defer stage.Close()
		_, err = stage.Start(ctx)
	} else {
		importer := host.NewImporter(m.Spec)
		defer importer.Close()
		_, err = importer.Start(ctx)
	}
	return err
}

func diagnosticsIn(err error) (found []okf.Diagnostic) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, part := range joined.Unwrap() {
			found = append(found, diagnosticsIn(part)...)
		}
	} else if err != nil {
		found = append(found, catalog.Explain(store.ConfigFile, err))
	}
	return found
}

// builtInSpecs returns how to run a built-in stage, whatever is configured.
func (w *Wiki) builtInSpecs(name string) (specs []host.Spec) {
	for _, builtIn := range w.options.BuiltIns {
		if builtIn.Name == name {
			specs = append(specs, host.Spec{Name: name, Command: builtIn.Command, Timeout: builtIn.Timeout})
		}
	}
	return specs
}

// TryPlugins starts and stops each plugin, and returns what would keep an ingest from running.
func (w *Wiki) TryPlugins(ctx context.Context) (err error) {
	for _, problem := range w.checkPlugins(ctx) {
		if problem.Severity == okf.SeverityError {
			err = errors.Join(err, problem)
		}
	}
	return err
}
