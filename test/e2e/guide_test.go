//go:build unix

package e2e

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// pythonHeading starts the part of the guide that needs Python, in a new wiki.
const pythonHeading = "\n## Python\n"

func guide(t *testing.T) (inGo, inPython string) {
	t.Helper()
	inGo, inPython, found := strings.Cut(folder{t, checkout}.read("docs/plugin-guide.md"), pythonHeading)
	if !found {
		t.Fatalf("the guide lacks %q", pythonHeading)
	}
	return inGo, inPython
}

func TestPluginGuide(t *testing.T) {
	t.Parallel()
	inGo, _ := guide(t)
	follow(t, inGo)
}

// A reader follows a tutorial in an empty folder.
type reader struct {
	*wiki
	// shown is the line that the page shows a background command printing, and
	// printed is the real one, which the reader copies in its place.
	shown, printed string
}

// follow acts on every code block of a page. One marked file=PATH is saved there.
// In one marked console, each "$ " line is run, and the lines below it must be in
// its output, where "…" stands for any text.
func follow(t *testing.T, page string) {
	r := &reader{wiki: newWiki(t, nil)}
	programs := t.TempDir()
	must(t, os.Symlink(binary, filepath.Join(programs, "okfwiki")))
	r.env = []string{"PATH=" + programs + ":" + os.Getenv("PATH")}
	for _, fence := range okf.ParseOutline(page, 1).Fences {
		if _, file, ok := strings.Cut(fence.Info, " file="); ok {
			r.write(file, fence.Code)
		} else if fence.Info != "console" {
			t.Fatalf("nothing runs this block:\n%s", fence.Code)
		} else {
			for _, step := range strings.Split("\n"+strings.TrimSpace(fence.Code), "\n$ ")[1:] {
				line, shown, _ := strings.Cut(step, "\n")
				r.enter(line, shown)
			}
		}
	}
}

func (r *reader) enter(line, shown string) {
	r.t.Helper()
	line = strings.Replace(line, r.shown, r.printed, 1)
	line, background := strings.CutSuffix(line, " &")
	shell := exec.Command("sh", "-c", "exec env "+line)
	shell.Dir, shell.Env = r.dir, r.command().Env
	if strings.HasPrefix(line, "go ") {
		// The user's own caches, and no network: a new plugin must lack nothing.
		shell.Env = append(os.Environ(), "GOPROXY=off", "GOWORK=off", "GOFLAGS="+os.Getenv("GOFLAGS")+" -buildvcs=false -ldflags=-s")
		output, err := shell.CombinedOutput() // a first build can outlast patience
		r.check(line, shown, string(output), err == nil)
		return
	}
	p := r.launch(shell)
	if background {
		eventually(r.t, line+" prints a line", func() bool { return strings.Contains(p.stdout.String(), "\n") })
		r.shown, r.printed = shown, strings.TrimSpace(p.stdout.String())
		return
	}
	fails := p.wait() != 0
	r.check(line, shown, p.stdout.String()+p.stderr.String(), fails == strings.HasSuffix(line, "# fails"))
}

func (r *reader) check(line, shown, output string, endedAsShown bool) {
	r.t.Helper()
	missing := ""
	for part := range strings.FieldsFuncSeq(shown, func(c rune) bool { return c == '\n' || c == '…' }) {
		if !strings.Contains(output, strings.TrimSpace(part)) {
			missing = cmp.Or(missing, part)
		}
	}
	if missing != "" || !endedAsShown {
		r.t.Fatalf("$ %s\nended as shown: %t; missing: %q; output:\n%s", line, endedAsShown, missing, output)
	}
}
