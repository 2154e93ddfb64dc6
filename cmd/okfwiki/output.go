package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/okfwiki/okfwiki/server/wiki"
)

func (a *app) addJSONFlag(command *cobra.Command) {
	command.Flags().BoolVar(&a.json, "json", false, "print the result as JSON")
}

// report opens the wiki, runs one operation and prints its result.
func (a *app) report(operation func(*wiki.Wiki) (fmt.Stringer, error)) error {
	return a.withWiki(nil, func(w *wiki.Wiki) error {
		result, err := operation(w)
		if err != nil {
			return err
		}
		return a.print(result)
	})
}

// print writes a result to stdout, as JSON or as text.
func (a *app) print(result fmt.Stringer) error {
	if a.json {
		encoder := json.NewEncoder(os.Stdout)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(result)
	}
	_, err := fmt.Println(printable(strings.TrimSuffix(result.String(), "\n")))
	return err
}

func printError(err error) { fmt.Fprintln(os.Stderr, "okfwiki:", printable(err.Error())) }

// printable keeps a document from sending commands to the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
