package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/okfwiki/okfwiki/server/wiki"
)

const trustUsage = "run the commands in okfwiki.yaml this once, without recorded trust"

// addTrustFlag is for the commands that run plugins.
func (a *app) addTrustFlag(command *cobra.Command) {
	command.Flags().BoolVar(&a.trust, "trust", false, trustUsage)
	command.Flags().StringToStringVar(&a.attach, "attach", nil, "use a plugin that was started with OKFWIKI_DEBUG=1, given as `name=socket`")
}

func (a *app) pluginTrustCommand() *cobra.Command {
	var yes, revoke bool
	command := &cobra.Command{
		Use:   "trust",
		Short: "Allow the commands in okfwiki.yaml to run, as they are now",
		Long: `Shows each plugin that needs your trust, and asks. The answer is recorded outside
the wiki, with the plugin's entry and the SHA-256 of its executable and of its own
folder. After any change to those, ingest refuses until you trust it again.`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return a.withWiki(nil, func(w *wiki.Wiki) error {
				if revoke {
					return w.Trust(new(wiki.PluginList))
				}
				return a.askForTrust(command.Context(), w, yes)
			})
		},
	}
	command.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask")
	command.Flags().BoolVar(&revoke, "revoke", false, "take back all trust in this wiki's plugins")
	command.MarkFlagsMutuallyExclusive("yes", "revoke")
	return command
}

func (a *app) askForTrust(ctx context.Context, w *wiki.Wiki, yes bool) error {
	list, err := w.Plugins()
	if err != nil {
		return err
	}
	awaiting := list.Untrusted()
	if len(awaiting.Plugins)+len(awaiting.Dropped) == 0 {
		fmt.Println("Nothing awaits your trust.")
		return nil
	}
	if err := a.print(awaiting); err != nil {
		return err
	}
	if !yes {
		if !term.IsTerminal(int(os.Stdin.Fd())) {
			return usageError{errors.New("there is no terminal to ask in; if you have reviewed these plugins, add --yes")}
		}
		fmt.Fprint(os.Stderr, "Trust the plugins as they now are? [y/N] ")
		if !agrees(ctx, os.Stdin) {
			return errors.New("nothing was trusted")
		}
	}
	if err := w.Trust(list); err != nil {
		return err
	}
	fmt.Println("Trusted, until they change.")
	return nil
}

// agrees reads a line. No answer is a no, and so is Ctrl-C, which ends ctx and not the read.
func agrees(ctx context.Context, keyboard io.Reader) bool {
	typed := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(keyboard).ReadString('\n')
		typed <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case answer := <-typed:
		return answer == "y" || answer == "yes"
	case <-ctx.Done():
		return false
	}
}
