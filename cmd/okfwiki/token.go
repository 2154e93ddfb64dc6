package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/okfwiki/okfwiki/server/tokens"
	"github.com/okfwiki/okfwiki/server/wiki"
)

const tokensUsage = "the `file` of tokens, outside the wiki (default the root's, in the user's config folder)"

func (a *app) tokenCommand() *cobra.Command {
	var named string
	var readOnly bool
	subcommand := func(use, short string, count int, run func(tokens.File, []string) error) *cobra.Command {
		return &cobra.Command{Use: use, Short: short, Args: cobra.ExactArgs(count), RunE: func(_ *cobra.Command, arguments []string) error {
			return a.withWiki(nil, func(w *wiki.Wiki) error {
				file, err := tokens.Locate(w.Root(), named)
				if err != nil {
					return usageError{err}
				}
				return run(file, arguments)
			})
		}}
	}
	add := subcommand("add NAME", "Make a token, and print it this once", 1, func(file tokens.File, arguments []string) error {
		return addToken(file, arguments[0], readOnly)
	})
	add.Flags().BoolVar(&readOnly, "read-only", false, "let its holder use no tool that writes")
	list := subcommand("list", "List the names of the tokens", 0, func(file tokens.File, _ []string) error { return a.listTokens(file) })
	a.addJSONFlag(list)
	remove := subcommand("remove NAME", "Remove a token, from running servers too", 1, func(file tokens.File, arguments []string) error {
		return file.Remove(arguments[0])
	})

	command := &cobra.Command{
		Use:   "token",
		Short: "Manage the tokens that let people use a shared server",
		Long:  "Once a wiki has a token, its HTTP server needs one from everybody. Findings and\ncommits record the token's name.",
		Example: `  okfwiki token add laptop
  okfwiki token add dashboard --read-only`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.PersistentFlags().StringVar(&named, "tokens", "", tokensUsage)
	command.AddCommand(add, list, remove)
	return command
}

func addToken(file tokens.File, name string, readOnly bool) error {
	if err := tokens.CheckName(name); err != nil {
		return usageError{err}
	}
	secret, err := file.Add(name, readOnly)
	if err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "okfwiki: copy this token now; %s holds only its digest\n", printable(string(file)))
	_, err = fmt.Println(secret)
	return err
}

type tokenList struct {
	File   tokens.File   `json:"file"`
	Tokens []listedToken `json:"tokens"`
}

type listedToken struct {
	Name     string `json:"name"`
	ReadOnly bool   `json:"read_only"`
}

func (a *app) listTokens(file tokens.File) error {
	all, err := file.List()
	if err != nil {
		return err
	}
	list := tokenList{file, make([]listedToken, len(all))}
	for i, token := range all {
		list.Tokens[i] = listedToken{token.Name, token.ReadOnly}
	}
	return a.print(list)
}

func (l tokenList) String() string {
	if len(l.Tokens) == 0 {
		return fmt.Sprintf("There is no token in %s.", l.File)
	}
	var text strings.Builder
	for _, token := range l.Tokens {
		access := "read-write"
		if token.ReadOnly {
			access = "read-only"
		}
		fmt.Fprintf(&text, "%-10s  %s\n", access, token.Name)
	}
	return text.String()
}
