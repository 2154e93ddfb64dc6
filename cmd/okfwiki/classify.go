package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/okfwiki/okfwiki/plugins/classify"
	"github.com/okfwiki/okfwiki/plugins/classify/learn"
	"github.com/okfwiki/okfwiki/server/wiki"
)

func (a *app) classifyCommand() *cobra.Command {
	var request wiki.ClassifyRequest
	command := &cobra.Command{
		Use:   "classify [FILE...]",
		Short: "Show the type that each document would get, and why",
		Long: `Runs files and folders through the configured stages, and writes nothing.

With --eval, each document's own type is hidden from the stages and their answers
are scored against it. With no FILE, that is done for the nodes that people typed.`,
		Example: `  okfwiki classify ~/Documents/runbooks
  okfwiki classify --eval`,
		RunE: func(command *cobra.Command, paths []string) error {
			if request.Paths = paths; len(paths) == 0 && !request.Blind {
				return usageError{errors.New("name the files or folders to classify, or use --eval")}
			}
			return a.withWiki(nil, func(w *wiki.Wiki) error {
				documents, err := w.Classify(command.Context(), request)
				if err != nil {
					return err
				}
				result := classification{Documents: documents}
				if request.Blind {
					result.evaluation = evaluate(documents)
				}
				if err = a.print(result); err == nil && slices.ContainsFunc(documents, func(d wiki.Classified) bool { return d.Error != "" }) {
					return errReported
				}
				return err
			})
		},
	}
	command.Flags().BoolVar(&request.Blind, "eval", false, "score the answers against the types that people gave")
	a.addJSONFlag(command)
	a.addTrustFlag(command)
	return command
}

type classification struct {
	Documents []wiki.Classified `json:"documents"`
	*evaluation
}

type evaluation struct {
	learn.Score
	// TrainedOn counts the answers of a model that is known to have seen the document.
	TrainedOn int `json:"trained_on"`
}

func evaluate(documents []wiki.Classified) *evaluation {
	var e evaluation
	var outcomes []learn.Outcome
	for _, d := range documents {
		if len(d.Given) == 0 {
			continue
		}
		outcomes = append(outcomes, outcomeOf(d))
		if slices.Contains(d.Reasons, classify.TrainedOn) {
			e.TrainedOn++
		}
	}
	e.Score = learn.ScoreOf(outcomes)
	return &e
}

func outcomeOf(d wiki.Classified) learn.Outcome {
	return learn.Outcome{Given: d.Given, Guessed: d.Type, Confidence: d.Confidence}
}

// String lists every document or, in an evaluation, the mistakes.
func (c classification) String() string {
	var text strings.Builder
	for _, d := range c.Documents {
		if d.Error != "" {
			fmt.Fprintf(&text, "%s: %s\n", d.Source, d.Error)
		} else if c.evaluation == nil || len(d.Given) > 0 && !outcomeOf(d).IsRight() {
			writeVerdict(&text, d)
		}
	}
	if c.evaluation == nil {
		return text.String()
	}
	if untyped := len(c.Documents) - c.Examples; untyped > 0 {
		fmt.Fprintf(&text, "Not scored, for lack of a given type: %d\n", untyped)
	}
	fmt.Fprintf(&text, "\n%s", c.Text())
	if c.TrainedOn > 0 {
		fmt.Fprintf(&text, "\nThis is not a held-out score: the classifier was trained on at least %d of these %d documents.\n"+
			"For its accuracy on new ones, see what `okfwiki train` prints.\n", c.TrainedOn, c.Examples)
	}
	return strings.TrimPrefix(text.String(), "\n")
}

func writeVerdict(text *strings.Builder, d wiki.Classified) {
	name := strings.TrimSuffix(cmp.Or(d.Type, "no type")+"/"+d.Subtype, "/")
	fmt.Fprintf(text, "%s: %s (%.2f)", d.Source, name, d.Confidence)
	if len(d.Given) > 0 {
		fmt.Fprintf(text, ", but people say %s", strings.Join(d.Given, ", "))
	}
	text.WriteByte('\n')
	for _, reason := range d.Reasons {
		fmt.Fprintf(text, "    %s\n", reason)
	}
}
