package config

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// MaxConcurrency is the most copies of one plugin.
const MaxConcurrency = 64

// stages reads the list that replaces the default stages. One that only turns
// stages off can mean nothing but the defaults without those.
func (p *parser) stages(fields okf.Fields) {
	if !fields.Has("stages") {
		p.defaults(Stage, nil)
	} else if used := p.entries(Stage, "stages", fields.Get("stages")); len(used) > 0 && len(p.Plugins) == 0 {
		p.defaults(Stage, used)
	}
}

// importers reads the list that comes before the default importers. Their order
// only settles who reads an extension, so nobody need repeat them.
func (p *parser) importers(fields okf.Fields) {
	p.defaults(Importer, p.entries(Importer, "importers", fields.Get("importers")))
}

func (p *parser) defaults(role Role, except []string) {
	for _, builtIn := range p.builtIns {
		if builtIn.Role == role && !builtIn.Optional && !slices.Contains(except, builtIn.Name) {
			p.add(Plugin{Role: role, Name: builtIn.Name, BuiltIn: builtIn})
		}
	}
}

// entries adds the plugins of a list, and returns the built-in ones that it names.
func (p *parser) entries(role Role, key string, list okf.Value) (used []string) {
	for i, entry := range list.Entries() {
		if entry.IsScalar() {
			entry = okf.Map(okf.Field{Key: "use", Value: entry})
		}
		e := entryParser{p, entry.Fields, Plugin{Role: role, Entry: entry, Steps: []any{key, i}}}
		p.onlyKeys(e.fields, []string{"use", "command", "name", "options", "files", "timeout", "concurrency", "env", "write", "enabled"}, key, i)
		e.program()
		e.settings()
		if used = append(used, e.BuiltIn.Name); e.isEnabled() {
			p.add(e.Plugin)
		}
	}
	return used
}

func (p *parser) add(plugin Plugin) {
	wanted := plugin.Name
	for n := 2; slices.ContainsFunc(p.Plugins, func(other Plugin) bool { return other.Role == plugin.Role && other.Name == plugin.Name }); n++ {
		plugin.Name = wanted + "-" + strconv.Itoa(n)
	}
	p.Plugins = append(p.Plugins, plugin)
}

type entryParser struct {
	parser *parser
	fields okf.Fields
	Plugin
}

func (e *entryParser) report(message, remedy string, steps ...any) {
	e.parser.report(message, remedy, slices.Concat(e.Steps, steps)...)
}

// program reads what is to run, and names it.
func (e *entryParser) program() {
	_, hasCommand := e.fields.Lookup("command")
	use := e.fields.Text("use")
	var names []string
	for _, builtIn := range e.parser.builtIns {
		if builtIn.Role != e.Role {
			continue
		}
		if names = append(names, builtIn.Name); builtIn.Name == use {
			e.BuiltIn = builtIn
		}
	}
	switch runs := e.BuiltIn.Runs; {
	case hasCommand == (use != ""):
		e.report("an entry needs either `use` or `command`", "write `use: NAME` for a built-in "+string(e.Role)+", or `command: [PROGRAM, …]` for your own")
	case hasCommand:
		e.command(e.fields.Get("command"), "command")
	case !e.IsBuiltIn():
		e.report(fmt.Sprintf("there is no built-in %s %q", e.Role, use), "`use` one of "+strings.Join(names, ", "), "use")
	case runs != "":
		e.command(e.fields.Get("options").Fields.Get(runs), "options", runs)
	}
	e.Name = cmp.Or(okf.OneLine(e.fields.Text("name")), use, nameOf(e.Command))
}

func (e *entryParser) command(value okf.Value, steps ...any) {
	const remedy = "write the program and each argument in a list, as in [python3, tools/tag.py]"
	if e.Command = value.Strings(); value.IsScalar() {
		e.Command = strings.Fields(value.Text)
	}
	switch {
	case value.IsScalar() && strings.ContainsAny(value.Text, `"'|<>&;$`):
		e.report("no shell reads the command, so its quotes and operators would not work", remedy, steps...)
	case len(e.Command) == 0 || e.Command[0] == "":
		e.report("the command is empty", remedy, steps...)
	case slices.ContainsFunc(value.Items, func(word okf.Value) bool { return !word.IsScalar() }):
		e.report("a word of the command is not text", `put quotes around it, as in "{input}"`, steps...)
	}
}

// nameOf calls a command by its script, if it seems to run one, else by its program.
func nameOf(command []string) string {
	if len(command) == 0 {
		return ""
	}
	file := command[0]
	isScript := func(word string) bool { return !strings.HasPrefix(word, "-") && strings.ContainsAny(word, `./\`) }
	if i := slices.IndexFunc(command[1:], isScript); i >= 0 && (!strings.ContainsAny(file, `/\`) || strings.Contains(file, "python")) {
		file = command[1+i]
	}
	dir, name := path.Split(path.Clean(strings.ReplaceAll(file, `\`, "/")))
	if name = strings.TrimSuffix(name, path.Ext(name)); dir != "" && (name == "main" || name == "index") {
		name = path.Base(dir)
	}
	return okf.OneLine(cmp.Or(name, command[0]))
}

func (e *entryParser) settings() {
	e.Options, e.Files = e.mapping("options"), e.mapping("files")
	e.Env, e.Write = e.names("env", "variables"), e.names("write", "paths")
	for i, name := range e.Env {
		if strings.ContainsAny(name, "=* ") {
			e.report(fmt.Sprintf("%q is not the name of a variable", name), "list only names, and set their values where okfwiki runs", "env", i)
		}
	}
	for _, file := range e.Files {
		if err := store.CheckPath(path.Clean(file.Value.Text)); err != nil {
			e.report(fmt.Sprintf("the file %s cannot be used: %v", file.Value, err), "", "files", file.Key)
		}
	}
	var err error
	if text := e.fields.Text("timeout"); e.fields.Has("timeout") {
		if e.Timeout, err = time.ParseDuration(text); err != nil || e.Timeout <= 0 {
			e.report(fmt.Sprintf("%q is not a length of time", text), "write it as in 30s or 2m", "timeout")
		}
	}
	if text := e.fields.Text("concurrency"); e.fields.Has("concurrency") {
		if e.Concurrency, err = strconv.Atoi(text); err != nil || e.Concurrency < 1 || e.Concurrency > MaxConcurrency {
			e.report(fmt.Sprintf("`concurrency` cannot be %q", text), fmt.Sprintf("write a number from 1 to %d", MaxConcurrency), "concurrency")
		}
	}
}

func (e *entryParser) mapping(key string) okf.Fields {
	if e.fields.Has(key) && e.fields.Get(key).Kind != okf.KindMap {
		e.report(fmt.Sprintf("`%s` is not a map", key), "write it as in { name: value }", key)
	}
	return e.fields.Get(key).Fields
}

func (e *entryParser) names(key, what string) []string {
	value := e.fields.Get(key)
	if e.fields.Has(key) && len(value.Strings()) != len(value.Entries()) {
		e.report(fmt.Sprintf("`%s` is not a list of %s", key, what), "write it as in [ONE, TWO]", key)
	}
	return value.Strings()
}

func (e *entryParser) isEnabled() bool {
	switch text := e.fields.Text("enabled"); strings.ToLower(text) {
	case "false", "no", "off":
		return false
	case "", "true", "yes", "on":
	default:
		e.report(fmt.Sprintf("`enabled` cannot be %q", text), "write true or false", "enabled")
	}
	return true
}
