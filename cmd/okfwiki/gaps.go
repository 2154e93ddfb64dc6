package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/okfwiki/okfwiki/server/wiki"
)

func (a *app) gapsCommand() *cobra.Command {
	var request wiki.GapsRequest
	command := &cobra.Command{
		Use:   "gaps",
		Short: "List what the wiki lacks, the most depended on first",
		Long:  "Each gap says what it is, why it matters and what closing it does, and has a\nprompt for an assistant. The kinds are:\n\n  " + strings.Join(wiki.GapKinds(), "\n  "),
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if request.Limit < 1 {
				return usageError{errors.New("--limit must be 1 or more")}
			}
			return a.report(func(w *wiki.Wiki) (fmt.Stringer, error) { return w.Gaps(command.Context(), request) })
		},
	}
	command.Flags().StringVar(&request.Kind, "kind", "", "list only gaps of this `kind`")
	command.Flags().IntVar(&request.Limit, "limit", 20, "how many to list")
	command.Flags().StringVar(&request.Cursor, "cursor", "", "continue an earlier list")
	a.addJSONFlag(command)
	return command
}
