// Package config reads okfwiki.yaml and works out what kind of root it is in.
package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/charset"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// Config is okfwiki.yaml.
type Config struct {
	// Pages is the folder of the nodes, or "" to work it out.
	Pages string
	// Encoding is that of sources with no byte order mark.
	Encoding charset.Encoding
	Stages   []Stage
	// Problems stop an ingest. The wiki can still be read.
	Problems []okf.Diagnostic
}

// A Stage is one entry of `stages`.
type Stage struct {
	Use     string
	Options json.RawMessage
	Timeout time.Duration
	Line    int
}

// Parse reads the text of okfwiki.yaml, given the names of the built-in stages
// in their default order. It fails only if the nodes cannot be located.
func Parse(text string, builtIn []string) (Config, error) {
	p := parser{text: text, builtIn: builtIn}
	fields, err := okf.ParseYAML(text)
	if err != nil {
		problem := p.problem(err.Error(), "mend the YAML")
		if fault, ok := errors.AsType[*okf.SyntaxError](err); ok {
			problem.Line, problem.Message = fault.Line, fault.Message
		}
		return Config{}, problem
	}
	p.onlyKeys(fields, []string{"pages", "encoding", "stages", "importers"})
	if fields.Has("pages") {
		p.Pages = path.Clean(strings.ReplaceAll(fields.Text("pages"), `\`, "/"))
		top, _, _ := strings.Cut(p.Pages, "/")
		if p.Pages != "." && store.CheckPath(p.Pages) != nil || strings.EqualFold(top, store.RawDir) || !fields.Get("pages").IsScalar() {
			return Config{}, p.problem(fmt.Sprintf("`pages` cannot be %s", fields.Get("pages")), "name a folder inside the root other than raw, or `.`", "pages")
		}
	}
	if p.Encoding, err = charset.Named(fields.Text("encoding")); err != nil {
		p.report(err.Error(), "", "encoding")
	}
	p.stages(fields)
	if len(fields.Get("importers").Entries()) > 0 {
		p.refuseCommand("importers")
	}
	return p.Config, nil
}

type parser struct {
	Config
	text    string
	builtIn []string
}

func (p *parser) problem(message, remedy string, steps ...any) okf.Diagnostic {
	return okf.Diagnostic{
		Severity: okf.SeverityError, Code: "invalid-config", Message: message, Remedy: remedy,
		Path: store.ConfigFile, Line: okf.LineInYAML(p.text, steps...),
	}
}

func (p *parser) report(message, remedy string, steps ...any) {
	p.Problems = append(p.Problems, p.problem(message, remedy, steps...))
}

func (p *parser) onlyKeys(fields okf.Fields, allowed []string, steps ...any) {
	for _, field := range fields {
		if !slices.Contains(allowed, field.Key) {
			p.report(fmt.Sprintf("unknown key %q", field.Key), "use "+strings.Join(allowed, ", "), append(steps, field.Key)...)
		}
	}
}

// A wiki gets cloned, and opening one must not run what its author chose.
func (p *parser) refuseCommand(steps ...any) {
	p.report("a `command` is refused: this version cannot record that you trust a program",
		"remove the entry, or `use` a built-in stage: "+strings.Join(p.builtIn, ", "), steps...)
}

func (p *parser) stages(fields okf.Fields) {
	if !fields.Has("stages") {
		for _, name := range p.builtIn {
			p.Stages = append(p.Stages, Stage{Use: name})
		}
		return
	}
	for i, entry := range fields.Get("stages").Entries() {
		if entry.IsScalar() {
			entry = okf.Map(okf.Field{Key: "use", Value: entry})
		}
		if _, found := entry.Fields.Lookup("command"); found {
			p.refuseCommand("stages", i, "command")
			continue
		}
		p.onlyKeys(entry.Fields, []string{"use", "options", "timeout"}, "stages", i)
		p.Stages = append(p.Stages, p.stage(entry.Fields, i))
	}
}

func (p *parser) stage(entry okf.Fields, i int) Stage {
	stage := Stage{Use: entry.Text("use"), Line: okf.LineInYAML(p.text, "stages", i)}
	if !slices.Contains(p.builtIn, stage.Use) {
		p.report(fmt.Sprintf("there is no built-in stage %q", stage.Use), "`use` one of "+strings.Join(p.builtIn, ", "), "stages", i, "use")
	}
	if entry.Has("options") {
		stage.Options = entry.Get("options").AppendJSON(nil)
	}
	if entry.Has("timeout") {
		var err error
		if stage.Timeout, err = time.ParseDuration(entry.Text("timeout")); err != nil || stage.Timeout <= 0 {
			p.report(fmt.Sprintf("%q is not a length of time", entry.Text("timeout")), "write it as in 30s or 2m", "stages", i, "timeout")
		}
	}
	return stage
}
