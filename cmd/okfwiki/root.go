package main

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/okfwiki/okfwiki/server/wiki"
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
	root.AddCommand(a.initCommand(), a.ingestCommand(), a.workerCommand(), a.serveCommand(), a.tokenCommand(), a.checkCommand(), a.searchCommand(), a.gapsCommand(), a.viewCommand(), a.restoreCommand(), a.trainCommand(), a.classifyCommand(), a.pluginCommand())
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
	return "0.2.0-dev"
}

// options returns what every command opens the wiki with.
func (a *app) options() (wiki.Options, error) {
	executable, err := os.Executable()
	if err != nil {
		return wiki.Options{}, err
	}
	options := wiki.Options{
		Root:     cmp.Or(a.root, os.Getenv("WIKI_ROOT"), os.Getenv("KNOWLEDGE_LIBRARY_ROOT")),
		BuiltIns: builtInEntries(executable),
		Trust:    a.trust,
		Attach:   a.attach,
	}
	if options.Root == "" {
		options.Root, err = currentFolder()
	}
	return options, err
}

// currentFolder refuses the two places where chat apps start their servers. To
// serve either would hand an assistant every markdown file of the user's.
func currentFolder() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	home, _ := os.UserHomeDir()
	here, _ := os.Stat(dir)
	for _, forbidden := range []string{home, filepath.VolumeName(dir) + string(filepath.Separator)} {
		if info, err := os.Stat(forbidden); err == nil && os.SameFile(here, info) {
			return "", usageError{errors.New("the current folder is " + dir + ", which is not taken for a wiki; name one with --root or WIKI_ROOT")}
		}
	}
	return dir, nil
}

// withWiki opens the wiki for the length of one command.
func (a *app) withWiki(adjust func(*wiki.Options), use func(*wiki.Wiki) error) error {
	options, err := a.options()
	if err != nil {
		return err
	}
	if adjust != nil {
		adjust(&options)
	}
	w, err := wiki.Open(options)
	if err != nil {
		return err
	}
	defer w.Close()
	defer paceCollector()()
	return use(w)
}
