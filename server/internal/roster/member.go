package roster

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/host"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/config"
	"github.com/okfwiki/okfwiki/server/internal/trust"
)

// attachedTimeout leaves time to sit at a breakpoint.
const attachedTimeout = 24 * time.Hour

// A Member is one plugin in force.
type Member struct {
	config.Plugin
	Spec host.Spec
	// Grant is what trusting it would record, or nil if it needs no trust.
	Grant *trust.Grant
	// Doubt says why it may not run, or is "".
	Doubt string
}

func (r *Resolver) member(c config.Config, plugin config.Plugin) (m Member, err error) {
	m = Member{Plugin: plugin, Spec: host.Spec{
		Name: plugin.Name, Command: plugin.BuiltIn.Command, Concurrency: plugin.Concurrency,
		Timeout: cmp.Or(plugin.Timeout, plugin.BuiltIn.Timeout), Env: slices.Concat(plugin.BuiltIn.Env, plugin.Env),
		Extensions: plugin.BuiltIn.Extensions, CacheDir: r.cacheDir(plugin), Locate: locator(c, plugin),
	}}
	options, err := r.options(c, plugin)
	if err != nil {
		return m, err
	}
	if socket, attached := r.Attached[plugin.Name]; attached {
		m.Spec.Attach, m.Spec.Timeout, m.Spec.Concurrency = socket, attachedTimeout, 1
	} else if plugin.NeedsTrust() {
		found, err := r.findProgram(plugin)
		if err != nil {
			return m, err
		}
		m.Grant = &trust.Grant{Role: string(plugin.Role), Name: plugin.Name, Entry: string(plugin.Entry.AppendJSON(nil)), Write: found.write, SHA256: found.digests}
		if m.Spec.Dir, m.Spec.Writable = found.dir, found.write; !plugin.IsBuiltIn() {
			m.Spec.Command = found.command
		} else if plugin.BuiltIn.Runs != "" {
			options = options.With(plugin.BuiltIn.Runs, okf.Texts(found.command...))
		}
	}
	m.Spec.Options = okf.Map(options...).AppendJSON(nil)
	return m, nil
}

// cacheDir is shared between wikis only by plugins that no wiki can change.
func (r *Resolver) cacheDir(plugin config.Plugin) string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	name := plugin.BuiltIn.Name
	if plugin.Command != nil {
		name = okf.Slug(plugin.Name, "-") + "-" + okf.HashText(fmt.Sprintf("%q", []string{r.Store.Dir(), string(plugin.Role), plugin.Name}))
	}
	return filepath.Join(dir, "okfwiki", "plugins", name)
}

// describe writes all that decides how the member behaves.
func (m Member) describe(to *strings.Builder) {
	fmt.Fprintf(to, "\n%s %q %s %v %v %v", m.Role, m.Name, m.Spec.Options, m.Grant, m.Timeout, m.Concurrency)
	for _, name := range m.Spec.Env {
		fmt.Fprintf(to, " %q", os.Getenv(name))
	}
	if m.Spec.Attach != "" {
		to.WriteString(rand.Text()) // nothing tells what it is running now
	} else if m.IsBuiltIn() {
		if program, err := os.Stat(m.BuiltIn.Command[0]); err == nil {
			fmt.Fprint(to, " ", program.Size(), program.ModTime().UnixNano())
		}
	}
}

func (m Member) problem(code, message, remedy string) okf.Diagnostic {
	d := okf.Diagnostic{
		Severity: okf.SeverityError, Code: code, Stage: m.Name, Remedy: remedy,
		Message: fmt.Sprintf("the %s %s %s", m.Name, m.Role, message),
	}
	d.Path, d.Line = m.Spec.Locate()
	return d
}

func (m Member) unusable(cause error) okf.Diagnostic {
	return m.problem("invalid-plugin", "cannot be used: "+cause.Error(), "")
}
