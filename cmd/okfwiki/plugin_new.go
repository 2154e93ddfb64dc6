package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/okfwiki/okfwiki"
	"github.com/okfwiki/okfwiki/pipeline/scaffold"
	"github.com/okfwiki/okfwiki/plugins/preserve"
	"github.com/okfwiki/okfwiki/server/wiki"
)

func (a *app) pluginNewCommand() *cobra.Command {
	var plugin scaffold.Plugin
	command := &cobra.Command{
		Use:   "new stage|importer DIR",
		Short: "Write a new plugin, with a passing test",
		Long: `Writes a working plugin into a new or empty folder, whose name it takes. The SDK
is copied beside it, so it needs nothing of okfwiki's source.`,
		Example: "  okfwiki plugin new stage plugins/reading-time\n  okfwiki plugin new importer plugins/faq --lang python",
		Args:    cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, arguments []string) (err error) {
			plugin.Kind = arguments[0]
			if plugin.Dir, err = filepath.Abs(arguments[1]); err != nil {
				return err
			}
			if err := plugin.Validate(); err != nil {
				return usageError{err}
			}
			if err := plugin.Write(okfwiki.SDK); err != nil {
				return err
			}
			return a.print(a.nextSteps(plugin))
		},
	}
	command.Flags().StringVar(&plugin.Language, "lang", scaffold.Go, "its `language`: go or python")
	a.addJSONFlag(command)
	return command
}

// A newPlugin says how to put a plugin to use.
type newPlugin struct {
	Name string `json:"name"`
	// Source is the file that holds its logic.
	Source string `json:"source"`
	// Build lists the commands that test and build it.
	Build []string `json:"build"`
	// Config is the text for okfwiki.yaml.
	Config string `json:"config"`
}

func (a *app) nextSteps(plugin scaffold.Plugin) newPlugin {
	here, _ := os.Getwd()
	dir := pathFrom(here, plugin.Dir)
	steps := newPlugin{Name: plugin.Name()}
	var program string
	var interpreter []string
	if plugin.Language == scaffold.Python {
		program, interpreter = "main.py", []string{"python3"}
		steps.Source = dir + "/main.py"
		// Without -B, Python would write into the folder that trust covers.
		steps.Build = []string{"python3 -m pip install -r " + quoted(dir+"/requirements.txt"), "python3 -B -m unittest discover -s " + quoted(dir)}
	} else {
		program = plugin.Name()
		if runtime.GOOS == "windows" {
			program += ".exe"
		}
		steps.Source = dir + "/main.go"
		steps.Build = []string{"go test -C " + quoted(dir), "go build -C " + quoted(dir)}
	}
	commandFrom := func(base string) []string {
		return append(interpreter, quoted(pathFrom(base, plugin.Dir)+"/"+program))
	}
	steps.Build = append(steps.Build, "okfwiki plugin test "+strings.Join(commandFrom(here), " "))

	options, _ := a.options() // with no root, the path is absolute
	steps.Config = configFor(plugin.Kind, "  - command: ["+strings.Join(commandFrom(options.Root), ", ")+"]\n")
	return steps
}

// configFor keeps the built-in stages, which a list would otherwise replace. The
// one that restores a node's records stays last.
func configFor(kind, entry string) string {
	if kind == "importer" {
		return "importers:\n" + entry
	}
	text := "stages:\n"
	for _, b := range builtIns() {
		if b.Name == preserve.Stage().Name {
			text += entry
		}
		if b.Role == wiki.Stage && !b.Optional {
			text += "  - use: " + b.Name + "\n"
		}
	}
	return text
}

// pathFrom returns a folder's path as ./below/base, or else as it is.
func pathFrom(base, dir string) string {
	if absolute, err := filepath.Abs(base); err == nil && base != "" {
		if relative, err := filepath.Rel(absolute, dir); err == nil && filepath.IsLocal(relative) {
			dir = strings.TrimSuffix("./"+relative, "/.")
		}
	}
	return filepath.ToSlash(dir)
}

// quoted keeps a path one word, in a shell and in a YAML list.
func quoted(path string) string {
	if strings.ContainsAny(path, ` ,[]{}()#&'";`) {
		return strconv.Quote(path)
	}
	return path
}

func (p newPlugin) String() string {
	indented := func(lines string) string { return "  " + strings.ReplaceAll(strings.TrimSpace(lines), "\n", "\n  ") }
	return fmt.Sprintf(`Made %s. Its logic is in %s.

Test it:
%s

List it in okfwiki.yaml, at the wiki's root:
%s

Run it:
  okfwiki plugin trust
  okfwiki ingest --explain`, p.Name, p.Source, indented(strings.Join(p.Build, "\n")), indented(p.Config))
}
