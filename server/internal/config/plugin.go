package config

import (
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// A Role is one of the two kinds of plugin.
type Role string

// The roles.
const (
	Stage    Role = "stage"
	Importer Role = "importer"
)

// A BuiltIn is a plugin that comes with the program. It is a process like any
// other, and its fields are what a team would write in that one's entry.
type BuiltIn struct {
	Name    string
	Role    Role
	Command []string
	// Optional means that it runs only if it is listed.
	Optional bool
	// NeedsTrust is set if it can send documents away or run a program.
	NeedsTrust bool
	Timeout    time.Duration
	// Env names the environment variables that it is given.
	Env []string
	// Files has, by option, the file in the root whose text it is given if there is one.
	Files okf.Fields
	// Shared lists the top-level keys that it is given as options.
	Shared []string
	// Runs names the option, if any, that holds a command for it to run.
	Runs string
	// Extensions are an importer's, if they are known without starting it.
	Extensions []string
}

// A Plugin is one entry of `stages` or `importers`, or a default one.
type Plugin struct {
	Role Role
	// Name is unique among those of its role.
	Name string
	// BuiltIn is the zero value for a team's own plugin.
	BuiltIn BuiltIn
	// Command is the program that the entry names, if it names one.
	Command     []string
	Options     okf.Fields
	Timeout     time.Duration
	Concurrency int
	Env, Write  []string
	// Files has, by option, the file in the root whose text it is given.
	Files okf.Fields

	// Entry is the entry as it is written, and Steps lead to it. A default has neither.
	Entry okf.Value
	Steps []any
}

// IsBuiltIn reports whether it comes with the program.
func (p Plugin) IsBuiltIn() bool { return p.BuiltIn.Name != "" }

// NeedsTrust reports whether whoever wrote the entry could do harm by it.
func (p Plugin) NeedsTrust() bool {
	return !p.IsBuiltIn() || p.BuiltIn.NeedsTrust || len(p.Env)+len(p.Write) > 0
}
