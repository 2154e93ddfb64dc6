package main

import (
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
)

// app is what the commands share.
type app struct {
	root   string
	json   bool
	trust  bool
	attach map[string]string
	// started is set once the command line has been understood.
	started bool
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "okfwiki",
		Short: "Turn a team's documents into a markdown wiki that assistants read and grow",
		Long: `okfwiki turns a team's documents into a wiki of plain markdown files that
assistants read and grow over MCP.

Exit status: 0 for success, 1 if a document failed or conflicts or a check found
errors, 2 for wrong usage.`,
		Example: `  okfwiki init --demo      make a wiki to try
  okfwiki ingest           turn the files in raw/ into nodes
  okfwiki serve --watch    serve it over MCP, and keep ingesting`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(command *cobra.Command, _ []string) error {
			err := command.ValidateFlagGroups()
			a.started = err == nil
			return err
		},
	}
	root.PersistentFlags().StringVar(&a.root, "root", "", "the wiki's `folder` (default $WIKI_ROOT, else $KNOWLEDGE_LIBRARY_ROOT, else the current one)")
	root.AddCommand(
		a.initCommand(), a.ingestCommand(), a.workerCommand(), a.serveCommand(), a.tokenCommand(),
		a.checkCommand(), a.searchCommand(), a.gapsCommand(), a.viewCommand(), a.restoreCommand(),
		a.trainCommand(), a.classifyCommand(), a.pluginCommand(),
	)
	a.addCompletions(root)
	return root
}

// release is set by .ci/release, through the linker.
var release string

// version is a release's, or else the one that Go took from the module or from git.
func version() string {
	if release != "" {
		return release
	}
	if build, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(build.Main.Version, "v") {
		return build.Main.Version[1:]
	}
	return "0.3.0-dev"
}
