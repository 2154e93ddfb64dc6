// Teamplugin is what the end-to-end tests put in a wiki as a team's own stage or,
// given the argument "importer", as its importer.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

type options struct {
	Tag string `json:"tag"`
	// Inspect records the process and its environment, and tries to write these files.
	Inspect []string `json:"inspect"`
}

func main() {
	if len(os.Args) > 1 && os.Args[1] == "importer" {
		stage.Importer[stage.NoOptions]{Name: "team", Extensions: []string{".note", ".bundle"}, New: func(stage.NoOptions) (stage.ImportFunc, error) { return importFile, nil }}.Serve()
		return
	}
	stage.Stage[options]{Name: "team", Needs: stage.Body, New: func(o options) (stage.Func, error) { return o.process, nil }}.Serve()
}

func (o options) process(_ context.Context, doc *stage.Document) (patch stage.Patch, _ error) {
	if strings.Contains(doc.Body, "CONFIDENTIAL") {
		return stage.Patch{Reject: "it is marked confidential"}, nil
	}
	if body := strings.ReplaceAll(doc.Body, "hunter2", "removed"); body != doc.Body {
		patch.Body, patch.Redacted = &body, true
	}
	if o.Tag != "" {
		patch.Set, patch.Reasons = patch.Set.With("tags", okf.Texts(o.Tag)), []string{"every page gets it"}
	}
	if o.Inspect != nil {
		patch.Set = patch.Set.With("pid", okf.Text(fmt.Sprint(os.Getpid()))).With("env", okf.Texts(os.Environ()...))
	}
	for _, name := range o.Inspect {
		if os.WriteFile(os.ExpandEnv(name), nil, 0o600) == nil {
			patch.Set = patch.Set.With("wrote_"+filepath.Base(name), okf.Literal("true"))
		}
	}
	return patch, nil
}

// A note is markdown with one image. A bundle has a file on each line, as NAME=TEXT.
func importFile(_ context.Context, source *stage.Source) (imported stage.Import, _ error) {
	content, err := io.ReadAll(source.Content)
	text := string(content)
	switch {
	case text == "damaged":
		return imported, errors.New("it is damaged")
	case strings.EqualFold(filepath.Ext(source.Path), ".note"):
		imported.Documents = []stage.ImportedDocument{{Markdown: text}}
		imported.Assets = []stage.Asset{{Name: "media/logo.png", Data: []byte("logo")}}
	default:
		for line := range strings.Lines(text) {
			name, data, _ := strings.Cut(strings.TrimSpace(line), "=")
			imported.Files = append(imported.Files, stage.Asset{Name: name, Data: []byte(data)})
		}
	}
	return imported, err
}
