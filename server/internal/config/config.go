// Package config reads okfwiki.yaml and works out what kind of root it is in.
package config

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/charset"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// Config is okfwiki.yaml.
type Config struct {
	// Pages is the folder of the nodes, or "" to work it out.
	Pages string
	// Encoding is that of sources with no byte order mark.
	Encoding charset.Encoding
	// Types is the team's taxonomy, which only the classifying stages read.
	Types okf.Value
	// Plugins has the stages in their order, then the importers in theirs.
	Plugins []Plugin
	// Problems stop an ingest. The wiki can still be read.
	Problems []okf.Diagnostic

	text string
}

// Line returns the line of the value that the keys and indexes lead to.
func (c Config) Line(steps ...any) int { return okf.LineInYAML(c.text, steps...) }

// Parse reads the text of okfwiki.yaml, given the built-in plugins in their
// default order. It fails only if the nodes cannot be located.
func Parse(text string, builtIns []BuiltIn) (Config, error) {
	p := parser{Config: Config{text: text}, builtIns: builtIns}
	fields, err := okf.ParseYAML(text)
	if err != nil {
		problem := p.problem(err.Error(), "mend the YAML")
		if fault, ok := errors.AsType[*okf.SyntaxError](err); ok {
			problem.Line, problem.Message = fault.Line, fault.Message
		}
		return Config{}, problem
	}
	p.onlyKeys(fields, []string{"pages", "encoding", "types", "stages", "importers"})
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
	p.Types = fields.Get("types")
	p.stages(fields)
	p.importers(fields)
	return p.Config, nil
}

type parser struct {
	Config
	builtIns []BuiltIn
}

func (p *parser) problem(message, remedy string, steps ...any) okf.Diagnostic {
	return okf.Diagnostic{
		Severity: okf.SeverityError, Code: "invalid-config", Message: message, Remedy: remedy,
		Path: store.ConfigFile, Line: p.Line(steps...),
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
