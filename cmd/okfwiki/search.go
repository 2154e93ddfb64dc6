package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/okfwiki/okfwiki/server/wiki"
)

func (a *app) searchCommand() *cobra.Command {
	var request wiki.SearchRequest
	var where []string
	command := &cobra.Command{
		Use:   "search [QUERY]",
		Short: "Find nodes by their words, or list them, newest first",
		Long:  "QUERY is a title, keywords or a plain question. Words in double quotes must\nappear together.",
		Example: `  okfwiki search how do we decide on a rollback
  okfwiki search '"error budget"' --folder ops
  okfwiki search --tag oncall --where status=draft`,
		RunE: func(command *cobra.Command, words []string) (err error) {
			if request.Limit < 1 {
				return usageError{errors.New("--limit must be 1 or more")}
			}
			request.Query = strings.Join(words, " ")
			if request.Where, err = parseWhere(where); err != nil {
				return err
			}
			return a.report(func(w *wiki.Wiki) (fmt.Stringer, error) { return w.Search(command.Context(), request) })
		},
	}
	flags := command.Flags()
	flags.StringVar(&request.Type, "type", "", "only nodes of this `type`")
	flags.StringVar(&request.Tag, "tag", "", "only nodes with this `tag`, or one nested under it")
	flags.StringVar(&request.Folder, "folder", "", "only nodes in or below this `folder`")
	flags.StringArrayVar(&where, "where", nil, "only nodes whose frontmatter has `key=value`; repeat a key to allow several values")
	flags.IntVar(&request.Limit, "limit", wiki.DefaultResults, "how many to list")
	flags.StringVar(&request.Cursor, "cursor", "", "continue an earlier list")
	a.addJSONFlag(command)
	return command
}

func parseWhere(pairs []string) (map[string]any, error) {
	where := map[string]any{}
	for _, pair := range pairs {
		key, value, found := strings.Cut(pair, "=")
		if !found {
			return nil, usageError{fmt.Errorf("--where %q has no value; write key=value", pair)}
		}
		choices, _ := where[key].([]any)
		where[key] = append(choices, value)
	}
	return where, nil
}
