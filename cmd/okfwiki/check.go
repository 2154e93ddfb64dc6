package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/wiki"
)

func (a *app) checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check",
		Short: "Validate the configuration, plugins, data, nodes, links and theme",
		Long: `Prints each problem as path:line: message, and writes nothing.
Errors give exit status 1. Links to missing pages are only warnings.`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			var report *wiki.CheckReport
			err := a.withWiki(nil, func(w *wiki.Wiki) (err error) {
				report, err = w.Check(command.Context())
				return err
			})
			if unopened, ok := errors.AsType[okf.Diagnostic](err); ok {
				report = wiki.NewCheckReport(0, unopened)
			} else if err != nil {
				return err
			}
			if err := a.print(report); err != nil || report.Errors == 0 {
				return err
			}
			return errReported
		},
	}
	a.addJSONFlag(command)
	a.addTrustFlag(command)
	return command
}
