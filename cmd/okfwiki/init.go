package main

import (
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/okfwiki/okfwiki"
	"github.com/okfwiki/okfwiki/server/wiki"
)

func (a *app) initCommand() *cobra.Command {
	var demo bool
	command := &cobra.Command{
		Use:     "init",
		Short:   "Make an empty wiki, or a copy of the demo",
		Long:    "Makes wiki/, raw/ and widgets/ in the root, and the root itself if need be.\nIt replaces nothing.",
		Example: "  okfwiki init --root handbook\n  okfwiki init --demo --root demo",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			options, err := a.options()
			if err != nil {
				return err
			}
			var content fs.FS
			if demo {
				content = okfwiki.Demo
			}
			result, err := wiki.Init(command.Context(), options, content)
			if err != nil {
				return err
			}
			return a.print(result)
		},
	}
	command.Flags().BoolVar(&demo, "demo", false, "fill it with the demo's playbooks")
	a.addJSONFlag(command)
	return command
}
