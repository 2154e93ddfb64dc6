package wiki

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/host"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/config"
	"github.com/okfwiki/okfwiki/server/internal/roster"
	"github.com/okfwiki/okfwiki/server/internal/store"
	"github.com/okfwiki/okfwiki/server/internal/trust"
)

// A BuiltIn is a plugin that comes with the program.
type BuiltIn = config.BuiltIn

// ClassifierFile is in the root, and holds what `train` has learned.
const ClassifierFile = store.ClassifierFile

// The roles of plugins.
const (
	Stage    = config.Stage
	Importer = config.Importer
)

// A PluginList is the plugins in force, as their files were when it was made.
type PluginList struct {
	Plugins []PluginStatus `json:"plugins"`
	// Dropped names the trusted stages that are no longer configured.
	Dropped []string `json:"dropped,omitempty"`
	// Confined is true if this system limits where plugins write.
	Confined bool `json:"confined"`
}

// A PluginStatus is one plugin in force.
type PluginStatus struct {
	Name    string      `json:"name"`
	Kind    config.Role `json:"kind"`
	BuiltIn bool        `json:"built_in"`
	Trusted bool        `json:"trusted"`
	// Doubt says why it is not trusted.
	Doubt       string            `json:"doubt,omitempty"`
	Command     []string          `json:"command,omitempty"`
	Extensions  []string          `json:"extensions,omitempty"`
	Options     string            `json:"options,omitempty"`
	Concurrency int               `json:"concurrency"`
	Env         []string          `json:"env,omitempty"`
	Write       []string          `json:"write,omitempty"`
	SHA256      map[string]string `json:"sha256,omitempty"`

	grant *trust.Grant
}

// Plugins lists the stages in their order, then the importers. It starts none.
func (w *Wiki) Plugins() (*PluginList, error) {
	_, plugins, err := w.roster()
	if err = errors.Join(err, roster.Roster{Problems: plugins.Problems}.Refusal()); err != nil {
		return nil, err
	}
	list := &PluginList{Plugins: []PluginStatus{}, Dropped: plugins.Dropped, Confined: host.CanConfine()}
	for _, m := range plugins.Members {
		status := PluginStatus{
			Name: m.Name, Kind: m.Role, BuiltIn: m.IsBuiltIn(), Trusted: m.Doubt == "", Doubt: m.Doubt, Command: m.Command,
			Extensions: m.Spec.Extensions, Concurrency: max(m.Concurrency, 1), Env: m.Spec.Env, Write: m.Spec.Writable, grant: m.Grant,
		}
		if len(m.Options) > 0 {
			status.Options = string(okf.Map(m.Options...).AppendJSON(nil))
		}
		if m.Grant != nil {
			status.SHA256 = m.Grant.SHA256
		}
		list.Plugins = append(list.Plugins, status)
	}
	return list, nil
}

// Untrusted returns those of the list that await the user's trust.
func (l *PluginList) Untrusted() *PluginList {
	return &PluginList{slices.DeleteFunc(slices.Clone(l.Plugins), func(p PluginStatus) bool { return p.Trusted }), l.Dropped, l.Confined}
}

// Trust records that the user trusts the plugins as the list shows them, and no others.
func (w *Wiki) Trust(list *PluginList) error {
	var grants []trust.Grant
	for _, plugin := range list.Plugins {
		if plugin.grant != nil {
			grants = append(grants, *plugin.grant)
		}
	}
	return trust.Save(w.Root(), grants)
}

func (l *PluginList) String() string {
	var t text
	for _, p := range l.Plugins {
		standing := "trusted"
		if p.Doubt != "" {
			standing = "NOT TRUSTED: " + p.Doubt
		} else if p.grant == nil {
			standing = "built in"
		}
		t.line("%-9s %-12s %s", p.Kind, p.Name, strings.TrimSpace(standing+"  "+strings.Join(p.Extensions, " ")))
		detail := func(label string, present bool, format string, value any) {
			if present {
				t.line("    %-9s "+format, label, value)
			}
		}
		detail("command", p.Command != nil, "%q", p.Command)
		detail("options", p.Options != "", "%s", p.Options)
		detail("copies", p.Concurrency > 1, "%d", p.Concurrency)
		detail("is given", len(p.Env) > 0, "$%s", strings.Join(p.Env, " $"))
		detail("may write", len(p.Write) > 0, "%q", p.Write)
		for _, path := range slices.Sorted(maps.Keys(p.SHA256)) {
			t.line("    sha256    %.16s %s", p.SHA256[path], okf.OneLine(path))
		}
	}
	for _, name := range l.Dropped {
		t.line("%-9s %-12s REMOVED since you trusted it; what it redacted or rejected stays withheld until you agree", Stage, name)
	}
	if l.Confined {
		t.line("\nA plugin can read your files and use the network. Landlock lets it write only to its scratch and cache folders, and to paths listed here.")
	} else {
		t.line("\nThis system has no Landlock, so a plugin can do all that you can.")
	}
	return t.String()
}
