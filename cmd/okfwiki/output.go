package main

import (
	"bufio"
	"bytes"
	"cmp"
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
	if !a.json {
		_, err := fmt.Println(printable(strings.TrimSuffix(result.String(), "\n")))
		return err
	}
	if ingested, ok := result.(summary); ok {
		return printReport(ingested.Report)
	}
	text, err := encode(result)
	if err == nil {
		_, err = fmt.Printf("%s\n", text)
	}
	return err
}

// printReport writes a document at a time. The encoder would hold them all twice over, and
// a large ingest would have its peak of memory here.
func printReport(report *wiki.Report) error {
	rest, err := encode(struct {
		*wiki.Report
		Documents any `json:"documents,omitempty"` // hides the report's
	}{Report: report})
	out := bufio.NewWriter(os.Stdout)
	fmt.Fprintf(out, `%s,"documents":[`, bytes.TrimSuffix(rest, []byte("}")))
	for i, separator := 0, ""; i < len(report.Documents) && err == nil; i, separator = i+1, "," {
		var document []byte
		document, err = encode(&report.Documents[i])
		fmt.Fprintf(out, "%s%s", separator, document)
	}
	fmt.Fprintln(out, "]}")
	return cmp.Or(err, out.Flush())
}

func encode(value any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(text.Bytes()), err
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
