// Package roster works out which plugins are in force: what exactly each entry of
// okfwiki.yaml would run, with which options, and whether the user trusts it.
package roster

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/host"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/config"
	"github.com/okfwiki/okfwiki/server/internal/store"
	"github.com/okfwiki/okfwiki/server/internal/trust"
)

// A Resolver makes rosters for one root. It is safe for concurrent use.
type Resolver struct {
	Store  *store.Store
	Layout config.Layout
	// Allowed has the plugins that may run without the user's recorded trust. They
	// may be rebuilt, and their options may change, but no other may take their place.
	Allowed []config.Plugin
	// Attached has, by name, the sockets of plugins that the user has started.
	Attached map[string]string

	digester trust.Digester
}

// A Roster is the plugins in force.
type Roster struct {
	Members []Member
	// Problems are what is wrong with the configuration, trust aside.
	Problems []okf.Diagnostic
	// Dropped names the trusted stages that are no longer configured.
	Dropped []string
	// Fingerprint changes with anything that could change what they make of a source.
	Fingerprint string
}

// Resolve looks at the configured plugins' files as they are now. It starts nothing.
func (r *Resolver) Resolve(c config.Config) Roster {
	roster := Roster{Problems: slices.Clone(c.Problems)}
	if len(c.Problems) > 0 {
		return roster
	}
	record := trust.Load(r.Store.Dir())
	for _, grant := range record.Grants {
		isGrantee := func(p config.Plugin) bool { return p.Role == config.Stage && p.Name == grant.Name && p.NeedsTrust() }
		if grant.Role == string(config.Stage) && r.Allowed == nil && !slices.ContainsFunc(c.Plugins, isGrantee) {
			roster.Dropped = append(roster.Dropped, grant.Name)
		}
	}
	var description strings.Builder
	for _, plugin := range c.Plugins {
		member, err := r.member(c, plugin)
		if err != nil {
			roster.Problems = append(roster.Problems, member.unusable(err))
		} else if member.Grant != nil && !r.allows(plugin) {
			member.Doubt = record.Doubt(*member.Grant)
			// A crashed plugin is restarted, and a pull may have come in between.
			member.Spec.Verify = func() error { return r.verify(c, plugin) }
		}
		member.describe(&description)
		roster.Members = append(roster.Members, member)
	}
	roster.Fingerprint = okf.HashText(fmt.Sprint(c.Encoding.Name, roster.Dropped) + description.String())
	return roster
}

func (r *Resolver) allows(plugin config.Plugin) bool {
	return slices.ContainsFunc(r.Allowed, func(allowed config.Plugin) bool {
		return allowed.BuiltIn.Name == plugin.BuiltIn.Name && slices.Equal(allowed.Command, plugin.Command) &&
			slices.Equal(allowed.Env, plugin.Env) && slices.Equal(allowed.Write, plugin.Write)
	})
}

func (r *Resolver) verify(c config.Config, plugin config.Plugin) error {
	member, err := r.member(c, plugin)
	if err != nil {
		return member.unusable(err)
	}
	member.Doubt = trust.Load(r.Store.Dir()).Doubt(*member.Grant)
	return Roster{Members: []Member{member}}.Refusal()
}

// Distrust returns an error for each plugin that awaits the user's trust.
func (r Roster) Distrust() (found []okf.Diagnostic) {
	for _, m := range r.Members {
		if m.Doubt != "" {
			found = append(found, m.problem("untrusted-plugin", "may not run, since "+m.Doubt,
				"the user can review it and run `okfwiki plugin trust` in a terminal, or allow one run with --trust"))
		}
	}
	return found
}

// Refusal returns all that keeps the plugins from running, or nil.
func (r Roster) Refusal() error {
	var errs []error
	for _, problem := range slices.Concat(r.Problems, r.Distrust()) {
		errs = append(errs, problem)
	}
	return errors.Join(errs...)
}

// Specs returns how to run the members of one role.
func (r Roster) Specs(role config.Role) (specs []host.Spec) {
	for _, m := range r.Members {
		if m.Role == role {
			specs = append(specs, m.Spec)
		}
	}
	return specs
}

// HasCustomStage reports whether a stage is other than the default ones.
func (r Roster) HasCustomStage() bool {
	return slices.ContainsFunc(r.Members, func(m Member) bool { return m.Role == config.Stage && m.NeedsTrust() })
}

// Owns reports whether a path in the root is, holds or lies in what a plugin's trust
// covers. For a plugin at the top of the root, that is only its named files.
func (r Roster) Owns(root, name string) bool {
	name = filepath.Join(root, name)
	for _, m := range r.Members {
		if m.Grant == nil {
			continue
		}
		for path := range m.Grant.SHA256 {
			if path != root && trust.Within(root, path) && (trust.Within(path, name) || trust.Within(name, path)) {
				return true
			}
		}
	}
	return false
}
