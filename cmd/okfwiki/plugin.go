package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/okfwiki/okfwiki/server/wiki"
)

func (a *app) pluginCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "plugin",
		Short: "List, trust, write and test stages and importers",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(a.pluginListCommand(), a.pluginTrustCommand(), a.pluginNewCommand(), a.pluginTestCommand())
	return command
}

func (a *app) pluginListCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "list",
		Short: "Show the stages and importers in force, and whether each is trusted",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return a.report(func(w *wiki.Wiki) (fmt.Stringer, error) { return w.Plugins() })
		},
	}
	a.addJSONFlag(command)
	return command
}
