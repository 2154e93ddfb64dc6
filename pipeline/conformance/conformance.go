// Package conformance checks a plugin in any language against the contract, by
// running it under the host that an ingest uses.
package conformance

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/okfwiki/okfwiki/pipeline/host"
	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// overGRPCLimit is more than gRPC receives in one message unless told otherwise.
const overGRPCLimit = 5 << 20

// concurrentCalls is as many as the host has in flight.
const concurrentCalls = 8

// A Sample is a file that the plugin is meant for.
type Sample struct{ Path, Content string }

// A check is one rule of the contract. Its run returns how the rule was broken.
type check struct {
	name, remedy string
	run          func(context.Context) error
}

// errNoSamples skips a check that has nothing to work on.
var errNoSamples = errors.New("it needs a sample")

// Run starts the plugin, finds out its kind, and checks it. The error is ctx's.
func Run(ctx context.Context, spec host.Spec, samples []Sample) (*Report, error) {
	s, i := &stageSuite{spec: spec, plugin: host.NewStage(spec)}, &importerSuite{spec: spec, plugin: host.NewImporter(spec)}
	defer s.plugin.Close()
	defer i.plugin.Close()
	// Both at once, so that a program that hangs costs one timeout.
	var asStage, asImporter error
	var wg sync.WaitGroup
	wg.Go(func() { s.info, asStage = s.plugin.Start(ctx) })
	wg.Go(func() { i.info, asImporter = i.plugin.Start(ctx) })
	wg.Wait()

	report := &Report{}
	switch {
	case answered(asStage):
		report.Kind, report.Name = "stage", s.info.Name
		report.run(ctx, asStage, s.checks(samples))
	case answered(asImporter):
		report.Kind, report.Name = "importer", i.info.Name
		report.run(ctx, asImporter, i.checks(samples))
	default:
		report.add(check{name: "handshake", remedy: "check the command; it must serve the contract, and print nothing before the handshake"}, asStage)
	}
	return report, ctx.Err()
}

// answered reports whether a start got as far as the plugin's description.
func answered(err error) bool {
	d, _ := errors.AsType[okf.Diagnostic](err)
	return err == nil || d.Code == "plugin-options"
}

func (r *Report) run(ctx context.Context, refusal error, checks []check) {
	r.add(check{name: "handshake"}, nil)
	r.add(check{name: "options", remedy: "give --options that it accepts, or mend its JSON Schema"}, refusal)
	if refusal != nil {
		return
	}
	for _, c := range checks {
		r.add(c, c.run(ctx))
	}
}

// schemaCheck goes beyond the host, which has found the schema valid but lets a
// plugin have none.
func schemaCheck(schema json.RawMessage) check {
	return check{"schema", `describe the options as a JSON Schema; for none, {"type": "object", "additionalProperties": false}`, func(context.Context) error {
		if len(schema) == 0 {
			return errors.New("it has no schema, so a misspelt option would go unnoticed")
		}
		return nil
	}}
}

func checkName(name string) error {
	if name == "" {
		return errors.New("it has no name")
	}
	return nil
}

// fault returns the first diagnostic that has one of the codes.
func fault(diagnostics []okf.Diagnostic, codes ...string) error {
	for _, d := range diagnostics {
		if slices.Contains(codes, d.Code) {
			return d
		}
	}
	return nil
}

// breakdowns are the codes that the host gives to a call that went wrong.
func breakdowns(more ...string) []string {
	return append(more, "plugin-crashed", "plugin-timeout", "plugin-reply", "plugin-suspended")
}

// concurrently runs several calls of f at once, and returns the first error.
func concurrently(f func(n int) error) error {
	errs := make([]error, concurrentCalls)
	var wg sync.WaitGroup
	for n := range errs {
		wg.Go(func() { errs[n] = f(n) })
	}
	wg.Wait()
	return cmp.Or(errs...)
}

// same returns an error that shows where two replies for a file part ways.
func same(path string, first, second any) error {
	a, _ := json.Marshal(first) // only a NaN fails, and the host refuses that
	b, _ := json.Marshal(second)
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	if n == len(a) && n == len(b) {
		return nil
	}
	n = max(n-50, 0)
	return fmt.Errorf("%s got two different replies: …%.90s… and …%.90s…", path, a[n:], b[n:])
}
