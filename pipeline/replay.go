package pipeline

import (
	"context"
	"fmt"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// An Answer is a patch as its stage gave it, before any check.
type Answer struct {
	Patch stage.Patch
	Took  time.Duration
}

// Record is like [Pipeline.Run], but returns each document's answers in the order
// in which they came, for [Replay] to make the proposal elsewhere.
func (p *Pipeline) Record(ctx context.Context, docs []stage.Document) ([][]Answer, error) {
	if err := p.Start(ctx); err != nil {
		return nil, err
	}
	answers, drafts, index := make([][]Answer, len(docs)), make([]*draft, len(docs)), map[*draft]int{}
	for i, doc := range docs {
		drafts[i] = &draft{Document: doc}
		index[drafts[i]] = i
	}
	record := func(ctx context.Context, position int, drafts []*draft) ([]Step, error) {
		steps, err := p.ask(ctx, position, drafts)
		for i, step := range steps {
			answers[index[drafts[i]]] = append(answers[index[drafts[i]]], Answer{step.Patch, step.Took})
		}
		return steps, err
	}
	return answers, asker(record).runUpTo(ctx, len(p.stages), drafts)
}

// Replay returns what the named stages propose, given the answers that
// [Pipeline.Record] got from them. It checks each patch as [Pipeline.Run] does.
// The error says that there are too few answers, or too many.
func Replay(ctx context.Context, doc stage.Document, stages []string, answers []Answer) (Proposal, error) {
	d := &draft{Document: doc, steps: make([]Step, 0, len(answers))}
	replay := func(_ context.Context, position int, _ []*draft) ([]Step, error) {
		if len(d.steps) == len(answers) {
			return nil, fmt.Errorf("it has no answer from the %s stage", stages[position])
		}
		answer := answers[len(d.steps)]
		return []Step{{Stage: stages[position], Patch: answer.Patch, Took: answer.Took, position: position}}, nil
	}
	if err := asker(replay).runUpTo(ctx, len(stages), []*draft{d}); err != nil {
		return Proposal{}, err
	} else if len(d.steps) < len(answers) {
		return Proposal{}, fmt.Errorf("it has %d answers in place of %d", len(answers), len(d.steps))
	}
	return d.finish(), nil
}
