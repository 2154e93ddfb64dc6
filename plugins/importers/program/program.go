// Package program is the exec importer, which has another program, such as
// pandoc or an OCR tool, turn a file into markdown.
package program

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// What the words of a command can stand for.
const (
	inputMark  = "{input}"
	outputMark = "{output}"
)

// Options are the importer's settings in okfwiki.yaml.
type Options struct {
	Extensions []string `json:"extensions" jsonschema:"Those of the files that the program reads, as in [.odt, .rtf]"`
	Command    []string `json:"command" jsonschema:"The program and its arguments. {input} stands for the file, which is otherwise on stdin. {output} stands for an empty folder, in which it may leave images, and its markdown if it prints none"`
}

// Importer returns the exec importer.
func Importer() stage.Importer[Options] {
	return stage.Importer[Options]{
		Name:         "exec",
		ExtensionsOf: func(options Options) []string { return options.Extensions },
		New: func(options Options) (stage.ImportFunc, error) {
			if len(options.Extensions) == 0 || len(options.Command) == 0 {
				return nil, errors.New("it needs both `extensions` and `command`")
			}
			return converter{options.Command, semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0)))}.convert, nil
		},
	}
}

type converter struct {
	command []string
	cores   *semaphore.Weighted
}

func (c converter) convert(ctx context.Context, source *stage.Source) (stage.Import, error) {
	dir, err := os.MkdirTemp("", "")
	if err != nil {
		return stage.Import{}, err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // the host removes the whole scratch folder later
	// The file's own name never reaches the command, where it could pass for an option or for code.
	input, output := filepath.Join(dir, "input"+safeExtension(source.Path)), filepath.Join(dir, "output")
	content, err := source.ReadAll()
	if err = errors.Join(err, os.WriteFile(input, content, 0o600), os.Mkdir(output, 0o700)); err != nil {
		return stage.Import{}, err
	}
	printed, err := c.run(ctx, content, input, output)
	if err != nil {
		return stage.Import{}, err
	}
	return collect(printed, output)
}

func safeExtension(name string) string {
	return "." + okf.Slug(path.Ext(name), "")
}

func (c converter) run(ctx context.Context, content []byte, input, output string) ([]byte, error) {
	if err := c.cores.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer c.cores.Release(1)
	words, places := slices.Clone(c.command), strings.NewReplacer(inputMark, input, outputMark, output)
	for i, word := range words {
		words[i] = places.Replace(word)
	}
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	if !slices.ContainsFunc(c.command, func(word string) bool { return strings.Contains(word, inputMark) }) {
		command.Stdin = bytes.NewReader(content)
	}
	stdout, stderr := &capped{room: maxMarkdownMiB << 20}, &tail{}
	command.Stdout, command.Stderr, command.WaitDelay = stdout, stderr, time.Second
	// Converters keep profiles and models there, and may write nowhere else.
	if _, given := os.LookupEnv("HOME"); !given {
		command.Env = append(os.Environ(), "HOME="+os.Getenv("OKFWIKI_CACHE_DIR"))
	}
	switch err := command.Run(); {
	case stdout.room < 0:
		return nil, errTooLarge()
	case err != nil:
		return nil, okf.Diagnostic{
			Code: "program-failed", Message: fmt.Sprintf("%s failed (%v)%s", filepath.Base(words[0]), err, stderr.quote()),
			Remedy: "mend the file, or the command in okfwiki.yaml",
		}
	}
	return stdout.text, nil
}
