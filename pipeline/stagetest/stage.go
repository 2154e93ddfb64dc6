// Package stagetest tests a stage or an importer inside the test's own process.
//
// It does what the host does: it decodes the options, sends a stage only the
// parts that it asks for, and checks what comes back. A panic is left to reach
// the test, with its stack. `okfwiki plugin test` checks the built program.
package stagetest

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline"
	"github.com/okfwiki/okfwiki/pipeline/internal/wire"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	schemas "github.com/okfwiki/okfwiki/pipeline/options"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// A Stage is a stage that has accepted its options.
type Stage struct {
	ctx   context.Context
	name  string
	needs stage.Parts
	logic stage.Func
}

// A Result is what a stage made of a document.
type Result struct {
	// Proposal is the document with the patch applied.
	pipeline.Proposal
	// Patch is what the stage returned.
	Patch stage.Patch
}

// Start gives a stage its options, which are YAML as in okfwiki.yaml, or empty.
// It stops the test if the stage refuses them.
func Start[Options any](t testing.TB, s stage.Stage[Options], options string) *Stage {
	t.Helper()
	needs := s.Needs
	logic := mustBuild(t, func(o Options) (stage.Func, error) {
		if s.NeedsOf != nil {
			needs = s.NeedsOf(o)
		}
		return s.New(o)
	}, options)
	return &Stage{ctx: t.Context(), name: s.Name, needs: needs, logic: logic}
}

// Refusal returns what is wrong with the options, given a plugin's New, or nil.
func Refusal[Options, Logic any](newLogic func(Options) (Logic, error), options string) error {
	_, err := build(newLogic, options)
	return err
}

// Document returns the document that raw/source.md would be with this text.
// Change its fields to test another path, or a source that has a node.
func Document(markdown string) stage.Document {
	doc, _ := pipeline.Parse("raw/source.md", markdown)
	return doc
}

// Run runs the stage on markdown, and stops the test if the document fails.
func (s *Stage) Run(t testing.TB, markdown string) Result {
	t.Helper()
	result := s.Try(Document(markdown))
	if result.Failed() && result.Rejection == "" {
		t.Fatalf("the document failed: %v", result.Diagnostics)
	}
	return result
}

// Try runs the stage on a document that may fail. A document's records are
// checked as if this stage were the last.
func (s *Stage) Try(doc stage.Document) Result {
	patch, err := s.logic(s.ctx, new(doc.Only(s.needs)))
	if err != nil {
		patch = stage.Patch{Diagnostics: []okf.Diagnostic{wire.Failure(err, "stage-failed")}}
	}
	return Result{Proposal: pipeline.Apply(doc, s.name, patch), Patch: patch}
}

// Reported lists the diagnostics as "severity code:line".
func (r Result) Reported() []string {
	return wire.Each(r.Diagnostics, func(d okf.Diagnostic) string {
		return fmt.Sprintf("%s %s:%d", d.Severity, d.Code, d.Line)
	})
}

// build holds the options to their schema, as the host does, and then to New.
func build[Options, Logic any](newLogic func(Options) (Logic, error), optionsYAML string) (logic Logic, err error) {
	fields, err := okf.ParseYAML(optionsYAML)
	if err != nil {
		return logic, err
	}
	schema, err := stage.Stage[Options]{}.OptionsSchema()
	if err != nil {
		return logic, err
	}
	optionsJSON := okf.Map(fields...).AppendJSON(nil)
	if faults := schemas.Check([]byte(schema), optionsJSON); len(faults) > 0 {
		return logic, errors.New(faults[0].Message)
	}
	return wire.Build(string(optionsJSON), newLogic)
}

func mustBuild[Options, Logic any](t testing.TB, newLogic func(Options) (Logic, error), options string) Logic {
	t.Helper()
	logic, err := build(newLogic, options)
	if err != nil {
		t.Fatalf("the options were refused: %v", err)
	}
	return logic
}
