package queue

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/okfwiki/okfwiki/pipeline"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// The worker's own host has cut a plugin's remarks to well within these.
const (
	maxRemarks     = 100
	maxRemarkBytes = 4000
)

func unusable(path string, err error) []okf.Diagnostic {
	return []okf.Diagnostic{{
		Severity: okf.SeverityError, Code: "worker-reply", Path: path,
		Message: fmt.Sprintf("a worker's result was refused: %.300v", err),
		Remedy:  "make sure that every worker is this build of okfwiki, and ingest it again",
	}}
}

// vetAnswers makes the proposals from a worker's result.
func vetAnswers(ctx context.Context, docs []stage.Document, stages []string, result string) []pipeline.Proposal {
	lists, listsErr := decode[[][]answer](result)
	if listsErr == nil && len(lists) != len(docs) {
		listsErr = fmt.Errorf("it has %d documents in place of %d", len(lists), len(docs))
	}
	proposals := make([]pipeline.Proposal, len(docs))
	for i, doc := range docs {
		err := listsErr
		if err == nil {
			proposals[i], err = replay(ctx, doc, stages, lists[i])
		}
		if err != nil {
			proposals[i].Diagnostics = unusable(doc.Path, err)
		}
	}
	return proposals
}

func replay(ctx context.Context, doc stage.Document, stages []string, given []answer) (pipeline.Proposal, error) {
	answers := make([]pipeline.Answer, len(given))
	for i, a := range given {
		patch := a.patch()
		if patch.Body != nil && !utf8.ValidString(*patch.Body) || !utf8.ValidString(patch.Widget) ||
			!isSound(okf.Map(patch.Set...), 0) || !isSound(okf.Texts(patch.Remove...), 0) {
			return pipeline.Proposal{}, errors.New("it has a value that no stage can give")
		}
		if err := vetRemarks(patch.Diagnostics, append(slices.Clip(patch.Reasons), patch.Reject)...); err != nil {
			return pipeline.Proposal{}, err
		}
		answers[i] = pipeline.Answer{Patch: patch, Took: a.Took}
	}
	return pipeline.Replay(ctx, doc, stages, answers)
}

// isSound is true of a value that the plugins' contract could have carried.
func isSound(v okf.Value, depth int) bool {
	const maxDepth = 10_000 // protobuf's
	return depth < maxDepth && v.Kind <= okf.KindMap && utf8.ValidString(v.Text) &&
		(v.Text == "" || v.IsScalar()) && (v.Items == nil || v.Kind == okf.KindList) && (v.Fields == nil || v.Kind == okf.KindMap) &&
		!slices.ContainsFunc(v.Items, func(item okf.Value) bool { return !isSound(item, depth+1) }) &&
		!slices.ContainsFunc(v.Fields, func(f okf.Field) bool { return !utf8.ValidString(f.Key) || !isSound(f.Value, depth+1) })
}

// vetRemarks checks that what is to go into the report is short lines of text.
func vetRemarks(diagnostics []okf.Diagnostic, lines ...string) error {
	if len(diagnostics) > maxRemarks || len(lines) > maxRemarks {
		return fmt.Errorf("it has over %d remarks", maxRemarks)
	}
	for _, d := range diagnostics {
		if !slices.Contains([]okf.Severity{okf.SeverityError, okf.SeverityWarning, okf.SeverityNote}, d.Severity) {
			return fmt.Errorf("it has the severity %.20q", d.Severity)
		}
		lines = append(lines, d.Code, d.Message, d.Remedy, d.Stage)
	}
	if slices.ContainsFunc(lines, func(line string) bool {
		return len(line) > maxRemarkBytes || !utf8.ValidString(line) || strings.ContainsFunc(line, unicode.IsControl)
	}) {
		return errors.New("it has a remark that is not a short line of text")
	}
	return nil
}

// vetImport returns what a worker made of a file.
func vetImport(path, result string) (stage.Import, error) {
	imported, err := decode[stage.Import](result)
	if err == nil {
		err = vetRemarks(imported.Diagnostics)
	}
	if err != nil {
		return stage.Import{}, err
	}
	for i := range imported.Diagnostics {
		if imported.Diagnostics[i].Path = path; imported.Diagnostics[i].Severity == okf.SeverityError {
			imported.Documents, imported.Assets, imported.Files = nil, nil, nil
		}
	}
	return imported, pipeline.CheckImport(imported)
}
