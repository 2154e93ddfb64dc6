package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/okfwiki/okfwiki/server/wiki"
)

func (a *app) restoreCommand() *cobra.Command {
	var request wiki.RestoreRequest
	var list bool
	command := &cobra.Command{
		Use:   "restore ID",
		Short: "Bring back a node's replaced or deleted version",
		Long: `Undoes the last write that replaced or deleted anything of a node, with the
source and widget that it replaced. Findings, rules and relations recorded since
stay. Versions are kept for 30 days, and a restore can itself be undone.

ID can also be the path of a source or a widget.`,
		Example: `  okfwiki restore on-call-load
  okfwiki restore --list on-call-load
  okfwiki restore --version 3 on-call-load`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, arguments []string) error {
			request.ID = arguments[0]
			return a.report(func(w *wiki.Wiki) (fmt.Stringer, error) {
				if list {
					return w.Versions(command.Context(), request.ID)
				}
				return w.Restore(command.Context(), request)
			})
		},
	}
	command.Flags().BoolVar(&list, "list", false, "list the kept versions, and restore none")
	command.Flags().IntVar(&request.Version, "version", 0, "restore the version with this `number` in the list")
	a.addJSONFlag(command)
	command.MarkFlagsMutuallyExclusive("list", "version")
	return command
}
