package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/okfwiki/okfwiki/server/wiki"
)

func (a *app) viewCommand() *cobra.Command {
	var request wiki.ChartRequest
	var spec string
	command := &cobra.Command{
		Use:   "view INSTRUCTION",
		Short: "Answer a question about the wiki's data with a table",
		Long: `The data is the databases and sheets in data/, the database in $SQLITE_PATH, the
sheets in raw/, and the wiki's own nodes, findings and log. An instruction that
could mean two things gets a question back, with a spec for each answer.`,
		Example: `  okfwiki view mean minutes to resolve by service
  okfwiki view number of incidents per month --pin-to incident-severity
  okfwiki view --spec '{"table": "nodes", "group_by": ["type"]}'`,
		RunE: func(command *cobra.Command, words []string) error {
			if request.Instruction = strings.Join(words, " "); (len(words) == 0) == (spec == "") {
				return usageError{errors.New("give an instruction or --spec")}
			}
			if spec != "" {
				parsed, err := wiki.ParseSpec(spec)
				if err != nil {
					return usageError{fmt.Errorf("--spec: %w", err)}
				}
				request.Spec = &parsed
			}
			return a.report(func(w *wiki.Wiki) (fmt.Stringer, error) { return w.BuildChart(command.Context(), request) })
		},
	}
	flags := command.Flags()
	flags.StringVar(&spec, "spec", "", "a spec as `JSON`, in place of an instruction")
	flags.StringVar(&request.PinTo, "pin-to", "", "keep the view on the node with this `id`")
	flags.StringVar(&request.TimeZone, "time-zone", "", "a `zone` such as Europe/Paris (default this machine's)")
	a.addJSONFlag(command)
	return command
}
