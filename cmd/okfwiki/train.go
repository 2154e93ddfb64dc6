package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/okfwiki/okfwiki/plugins/classify/learn"
	"github.com/okfwiki/okfwiki/server/wiki"
)

func (a *app) trainCommand() *cobra.Command {
	var from string
	command := &cobra.Command{
		Use:   "train",
		Short: "Learn your types from the documents that people have typed",
		Long: `Learns from the nodes whose type a person gave, corrected or confirmed, never
from guesses, and writes ` + wiki.ClassifierFile + `. The next ingest uses it for every
document that has no type of its own and matches no rule.

The accuracy that it prints is on documents that were held out of training.`,
		Example: `  okfwiki train
  okfwiki train --from ~/examples    # with examples/runbook/, examples/policy/, ...`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return a.report(func(w *wiki.Wiki) (fmt.Stringer, error) { return train(command.Context(), w, from) })
		},
	}
	command.Flags().StringVar(&from, "from", "", "learn from this `folder` instead; each subfolder's name is the type of what it holds")
	a.addJSONFlag(command)
	a.addTrustFlag(command)
	return command
}

type training struct {
	learn.Report
	Skipped []string `json:"skipped,omitempty"`
	Path    string   `json:"path"`
	Bytes   int      `json:"bytes"`
	Changed bool     `json:"changed"`
}

func train(ctx context.Context, w *wiki.Wiki, from string) (*training, error) {
	examples, err := w.Examples(ctx, from)
	if err != nil {
		return nil, err
	}
	model, report, err := learn.Train(examples.Documents)
	if err != nil && from == "" {
		return nil, fmt.Errorf("%w\nAn example is a node whose `type` a person set, in its source or on the node. Or use --from, with a subfolder for each type", err)
	} else if err != nil {
		return nil, err
	}
	text := model.Text()
	changed, err := w.SaveClassifier(ctx, text)
	return &training{report, examples.Skipped, wiki.ClassifierFile, len(text), changed}, err
}

func (t *training) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "Trained on %d documents of %d types, and scored by %d-fold cross-validation.\n", t.Examples, len(t.Confusion), t.Folds)
	if len(t.LeftOut) > 0 {
		fmt.Fprintf(&text, "Left out, with fewer than %d examples: %s\n", learn.MinExamples, learn.Tally(t.LeftOut))
	}
	for _, skipped := range t.Skipped {
		fmt.Fprintln(&text, "Skipped", skipped)
	}
	fmt.Fprintf(&text, "\n%s\n", t.Text())
	if t.Changed {
		fmt.Fprintf(&text, "Wrote %s (%d KB). Run `okfwiki ingest` to apply it; only guessed types change.\n", t.Path, (t.Bytes+999)/1000)
	} else {
		fmt.Fprintf(&text, "%s is unchanged.\n", t.Path)
	}
	return text.String()
}
