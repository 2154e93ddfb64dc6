//go:build install && linux

package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	module        = "github.com/okfwiki/okfwiki"
	testedVersion = "0.999.0"
	releaseName   = "okfwiki_" + testedVersion + "_linux_" + runtime.GOARCH
)

// tool runs a program in the folder, with more variables, for as long as it takes.
func (f folder) tool(env []string, program string, arguments ...string) string {
	f.t.Helper()
	command := exec.CommandContext(f.t.Context(), program, arguments...)
	command.Dir = f.root
	command.Env = append(command.Environ(), env...)
	output, err := command.CombinedOutput()
	if err != nil {
		f.t.Fatalf("%s %s: %v\n%s", program, arguments, err, output)
	}
	return strings.TrimSpace(string(output))
}

// publish returns a repository whose one commit, which is tagged, is the working tree.
func publish(t *testing.T) folder {
	origin := newFolder(t, nil)
	tree, err := filepath.Abs(checkout)
	must(t, err)
	origin.git("init", "--quiet", "--bare", "--initial-branch=main")
	origin.git("--work-tree", tree, "add", "--all")
	origin.git("--work-tree", tree, "commit", "--quiet", "--message=Release")
	origin.git("tag", "v"+testedVersion)
	return origin
}

func cloneOf(t *testing.T, origin folder) folder {
	clone := newFolder(t, nil)
	clone.git("clone", "--quiet", origin.root, ".")
	return clone
}

// None of this is parallel, since each way replaces the binary under test.
func TestInstall(t *testing.T) {
	origin, release := publish(t), newFolder(t, nil)
	source := cloneOf(t, origin)
	source.write("raw/private.md", "# Not committed\n")
	source.tool(nil, source.path(".ci/release"), testedVersion, release.root, "linux/"+runtime.GOARCH)
	source.remove(".")
	equal(t, "checksums", release.tool([]string{"LC_ALL=C"}, "sha256sum", "--check", "checksums.txt"), releaseName+".mcpb: OK\n"+releaseName+".tar.gz: OK")

	t.Run("archive", func(t *testing.T) {
		unpacked := newFolder(t, nil)
		unpacked.tool(nil, "tar", "-xzf", release.path(releaseName+".tar.gz"))
		hasLicences(unpacked)
		contains(t, unpacked.tool(nil, "go", "version", "-m", "okfwiki"), "CGO_ENABLED=0")
		worksAlone(t, unpacked.path("okfwiki"))
	})
	t.Run("bundle", func(t *testing.T) {
		unpacked := newFolder(t, nil)
		unpacked.tool(nil, "unzip", "-q", release.path(releaseName+".mcpb"))
		hasLicences(unpacked)
		worksAlone(t, unpacked.path("okfwiki"))
		unpacked.tool(nil, "npx", "--yes", "--ignore-scripts", "@anthropic-ai/mcpb@2.1.2", "validate", "manifest.json")
		servesAsItsManifestSays(t, unpacked)
	})
	t.Run("go install in a clone", func(t *testing.T) {
		clone, bin := cloneOf(t, origin), newFolder(t, nil)
		clone.tool([]string{"GOBIN=" + bin.root}, "go", "install", "-buildvcs=true", "./cmd/okfwiki")
		clone.remove(".")
		worksAlone(t, bin.path("okfwiki"))
	})
	t.Run("go install at a version", func(t *testing.T) {
		here, bin, modules := folder{t, checkout}, newFolder(t, nil), newFolder(t, nil)
		here.tool(nil, "go", "mod", "download")
		// No host is asked for anything: the module comes from origin, and its dependencies
		// from the user's module cache, which must not learn of this made-up version.
		bin.tool([]string{
			"GOBIN=" + bin.root, "GOMODCACHE=" + modules.root, "GONOPROXY=" + module, "GOSUMDB=off",
			"GOPROXY=file://" + here.tool(nil, "go", "env", "GOMODCACHE") + "/cache/download",
			"GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_COUNT=1",
			"GIT_CONFIG_KEY_0=url.file://" + origin.root + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
		}, "go", "install", "-modcacherw", module+"/cmd/okfwiki@v"+testedVersion)
		modules.remove(".")
		worksAlone(t, bin.path("okfwiki"))
	})
}

func hasLicences(unpacked folder) {
	contains(unpacked.t, unpacked.read("LICENSE"), "Apache License")
	contains(unpacked.t, unpacked.read("THIRD_PARTY_LICENCES.txt"), "The Go Authors", "google.golang.org/grpc@", "github.com/spf13/cobra@",
		"The PDFium Authors", "FreeType", folder{unpacked.t, checkout}.read("app/dist/LICENCES.txt"))
}

// worksAlone tries all that the program must carry in itself, and leaves it under test.
func worksAlone(t *testing.T, program string) {
	built := binary
	binary = program
	t.Cleanup(func() { binary = built })

	w := newWiki(t, nil)
	version, _ := w.run(0, "--version")
	equal(t, "the version", version, "okfwiki version "+testedVersion+"\n")

	w.run(0, "init", "--demo")
	for _, dir := range []string{"raw", "wiki", "widgets", "data"} {
		equal(t, "the demo's "+dir, w.texts(dir), folder{t, checkout}.texts(dir))
	}
	w.write("raw/rota.html", "<h1>Rota</h1><p>Pages wake the walrus.</p>")
	equal(t, "a new source", w.ingest(0).of("raw/rota.html").Status, "created")
	table, _ := w.run(0, "view", "number of incidents by severity")
	contains(t, strings.ToLower(table), "sev1")

	c := w.connectBy(routes["http newest"])
	equal(t, "the server's version", c.InitializeResult().ServerInfo.Version, testedVersion)
	c.finds("walrus", "rota")
	contains(t, w.share().get("/").text(t), "<script")

	w.run(0, "plugin", "new", "importer", "plugins/faq", "--lang", "python")
	contains(t, w.read("plugins/faq/main.py"), "faq")
	w.run(0, "plugin", "new", "stage", "plugins/timer")
	w.tool([]string{"GOPROXY=off", "GOWORK=off"}, "go", "build", "-C", "plugins/timer", "-ldflags=-s")
	equal(t, "the new plugin", w.pluginTest("./plugins/timer/timer"), conformance{"stage", "timer", 0})
}

func servesAsItsManifestSays(t *testing.T, bundle folder) {
	var manifest struct {
		Version string
		Server  struct {
			EntryPoint string `json:"entry_point"`
			Config     struct {
				Command string
				Args    []string
			} `json:"mcp_config"`
		}
		Compatibility struct{ Platforms []string }
	}
	must(t, json.Unmarshal([]byte(bundle.read("manifest.json")), &manifest))
	equal(t, "the version", manifest.Version, testedVersion)
	equal(t, "the platforms", manifest.Compatibility.Platforms, []string{"linux"})
	equal(t, "the entry point exists", bundle.exists(manifest.Server.EntryPoint), true)

	w := newWiki(t, nil)
	empty := w.path("My new wiki")
	must(t, os.Mkdir(empty, 0o755))
	start := func(readOnly string) *client {
		fill := strings.NewReplacer("${__dirname}", bundle.root, "${user_config.root}", empty, "${user_config.read_only}", readOnly)
		command := exec.Command(fill.Replace(manifest.Server.Config.Command))
		for _, argument := range manifest.Server.Config.Args {
			command.Args = append(command.Args, fill.Replace(argument))
		}
		server := &process{t: t}
		command.Dir, command.Env, command.Stderr = "/", w.command().Env, &server.stderr // where chat apps start it
		return server.connect(&mcp.CommandTransport{Command: command}, newestProtocol)
	}

	c := start("false")
	w.untouched(".", func() { contains(t, c.call("open_wiki", args{}).text, "ingest_document") })
	equal(t, "the first document", c.ingestDocument(args{"content": playbook}).Status, "created")
	contains(t, w.read("My new wiki/wiki/on-call.md"), "walrus")

	reader := start("true")
	reader.finds("walrus", "on-call")
	if reader.succeeds("delete_node", args{"id": "on-call"}) == nil {
		t.Error("a node was deleted with Read only ticked")
	}
}
