package main

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/okfwiki/okfwiki/pipeline/scaffold"
	"github.com/okfwiki/okfwiki/server"
	"github.com/okfwiki/okfwiki/server/wiki"
)

// completionPatience is how long a press of Tab may wait for the nodes. The
// current folder can be any folder, of any size.
const completionPatience = 2 * time.Second

// addCompletions tells the shell what each argument and flag can be. Any that
// is not listed here is free text.
func (a *app) addCompletions(root *cobra.Command) {
	// Cobra's own answer to an unknown shell is its help, which the shell would then run.
	root.InitDefaultCompletionCmd()
	scripts, _, _ := root.Find([]string{"completion"})
	scripts.Short, scripts.Args = "Print the script that makes Tab complete in a shell", cobra.ArbitraryArgs
	scripts.RunE = func(*cobra.Command, []string) error {
		return usageError{errors.New("name a shell: bash, zsh, fish or powershell")}
	}
	root.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
	files := cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	folders := cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	for where, complete := range map[string]cobra.CompletionFunc{
		"--root":               folders,
		"classify":             files,
		"gaps --kind":          oneOf(wiki.GapKinds()...),
		"ingest":               files,
		"plugin new":           byPosition(oneOf("stage", "importer"), folders),
		"plugin new --lang":    oneOf(scaffold.Go, scaffold.Python),
		"plugin test":          files,
		"plugin test --sample": files,
		"restore":              byPosition(a.completeNode),
		"serve --log-format":   oneOf("text", "json"),
		"serve --tokens":       files,
		"serve --toolsets":     listOf(server.Toolsets()...),
		"token --tokens":       files,
		"train --from":         folders,
		"view --pin-to":        a.completeNode,
	} {
		// A name that is wrong here must not stop the program. The tests try each.
		path, flag, isFlag := strings.Cut(where, "--")
		command, _, _ := root.Find(strings.Fields(path))
		if isFlag {
			_ = command.RegisterFlagCompletionFunc(flag, complete)
		} else {
			command.ValidArgsFunction = complete
		}
	}
}

func oneOf(choices ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
}

// listOf completes the last item of a list with commas.
func listOf(choices ...string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) (lists []cobra.Completion, _ cobra.ShellCompDirective) {
		earlier := typed[:strings.LastIndex(typed, ",")+1]
		for _, choice := range choices {
			if !slices.Contains(strings.Split(earlier, ","), choice) {
				lists = append(lists, earlier+choice)
			}
		}
		return lists, cobra.ShellCompDirectiveNoFileComp
	}
}

// byPosition takes a completion for each argument.
func byPosition(each ...cobra.CompletionFunc) cobra.CompletionFunc {
	return func(command *cobra.Command, earlier []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(earlier) >= len(each) {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return each[len(earlier)](command, earlier, typed)
	}
}

// completeNode offers nothing for a wiki that does not open, or not in time.
func (a *app) completeNode(command *cobra.Command, _ []string, typed string) (ids []cobra.Completion, _ cobra.ShellCompDirective) {
	ctx, stop := context.WithTimeout(command.Context(), completionPatience)
	listed := make(chan []cobra.Completion, 1)
	go func() {
		defer stop()
		// Live spares a scan of the folder for each page of the list.
		_ = a.withWiki(func(o *wiki.Options) { o.Live = true }, func(w *wiki.Wiki) error {
			listed <- nodesStartingWith(ctx, w, typed)
			return nil
		})
	}()
	<-ctx.Done() // closing fills the cache, which makes the next Tab quick
	select {
	case ids = <-listed:
	default:
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}

func nodesStartingWith(ctx context.Context, w *wiki.Wiki, prefix string) (ids []cobra.Completion) {
	for cursor := ""; ; {
		nodes, next, err := w.List(ctx, cursor)
		if err != nil {
			return nil
		}
		for _, node := range nodes {
			// Tabs and line ends would be read as the protocol's own.
			if strings.HasPrefix(node.ID, prefix) && !strings.ContainsFunc(node.ID, unicode.IsControl) {
				ids = append(ids, cobra.CompletionWithDesc(node.ID, printable(strings.Join(strings.Fields(node.Title), " "))))
			}
		}
		if cursor = next; cursor == "" {
			return ids
		}
	}
}
