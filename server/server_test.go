package server

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/okfwiki/okfwiki/server/internal/testkit"
	"github.com/okfwiki/okfwiki/server/wiki"
)

var update = flag.Bool("update", false, "rewrite the snapshot of the tool list")

func connect(t *testing.T, options Options, files map[string]string) (*Server, *mcp.ClientSession) {
	t.Helper()
	testkit.IsolateCache(t)
	root := t.TempDir()
	for name, text := range files {
		testkit.Write(t, root, name, text)
	}
	w, err := wiki.Open(wiki.Options{Root: root})
	check(t, err)
	t.Cleanup(func() { _ = w.Close() })
	s := New(w, options)
	ours, theirs := mcp.NewInMemoryTransports()
	_, err = s.mcp.Connect(t.Context(), ours, nil)
	check(t, err)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), theirs, nil)
	check(t, err)
	t.Cleanup(func() { _ = session.Close() })
	return s, session
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// The tool list is an API. After a change that is meant, run with -update.
func TestToolList(t *testing.T) {
	_, session := connect(t, Options{Toolsets: []string{"wiki", "views", "git"}}, nil)
	list, err := session.ListTools(t.Context(), nil)
	check(t, err)
	got, err := json.MarshalIndent(list.Tools, "", "  ")
	check(t, err)
	const snapshot = "testdata/tools.json"
	if *update {
		check(t, os.WriteFile(snapshot, append(got, '\n'), 0o644))
	}
	want, err := os.ReadFile(snapshot)
	check(t, err)
	if diff := cmp.Diff(strings.ReplaceAll(string(want), "\r", ""), string(got)+"\n"); diff != "" {
		t.Error(diff)
	}
	list.Tools = slices.DeleteFunc(list.Tools, func(tool *mcp.Tool) bool { return strings.Contains(fmt.Sprint(tool.Meta), "visibility:[app]") })
	if compact, _ := json.Marshal(list.Tools); len(list.Tools) > 16 || len(compact) > 20_000 {
		t.Errorf("%d tools in %d bytes crowd a model's context", len(list.Tools), len(compact))
	}
}

func TestReadOnlyOffersNoWrite(t *testing.T) {
	_, session := connect(t, Options{ReadOnly: true}, nil)
	list, err := session.ListTools(t.Context(), nil)
	check(t, err)
	for _, tool := range list.Tools {
		if !tool.Annotations.ReadOnlyHint {
			t.Errorf("%s is offered", tool.Name)
		}
	}
	if len(list.Tools) == 0 {
		t.Error("no tool is offered")
	}
}

func TestAPanicFailsOneCall(t *testing.T) {
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(io.Discard, nil)))
	s, session := connect(t, Options{}, nil)
	add(s, tool{name: "broken"}, func(context.Context, struct{}) (*wiki.Receipt, error) { panic("oops") })
	if _, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "broken"}); err == nil || !strings.Contains(err.Error(), "oops") {
		t.Errorf("error = %v", err)
	}
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "open_wiki"})
	if err != nil || result.IsError {
		t.Errorf("the next call gave %v, %v", result, err)
	}
}

func TestNodesAreResources(t *testing.T) {
	files := map[string]string{"On Call 小 100%?.md": "odd", "b.md": "---\nid: ops/b\n---\n"}
	for i := range 600 {
		files[strings.Repeat("x", i%30+1)+strings.Repeat("y", i/30)+".md"] = "many"
	}
	_, session := connect(t, Options{}, files)
	uris := map[string]string{}
	for resource, err := range session.Resources(t.Context(), nil) {
		check(t, err)
		if strings.HasPrefix(resource.URI, nodeURIPrefix) {
			uris[resource.Name] = resource.URI
		}
	}
	if len(uris) != len(files) {
		t.Errorf("%d of %d nodes are listed", len(uris), len(files))
	}
	for uri, want := range map[string]string{uris["On Call 小 100%?"]: "odd", "wiki://node/ops/b": files["b.md"]} {
		result, err := session.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: uri})
		if err != nil || result.Contents[0].Text != want {
			t.Errorf("%s gave %v, %v", uri, result, err)
		}
	}
	if _, err := session.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: "wiki://node/../okfwiki.yaml"}); err == nil {
		t.Error("read something that is no node")
	}
}

func TestPrompts(t *testing.T) {
	_, session := connect(t, Options{}, map[string]string{"a.md": "---\nvariables: {v: [x]}\nfindings: [slow at scale]\nrelations: [b]\n---\n"})
	for want, params := range map[string]*mcp.GetPromptParams{
		"slow at scale":    {Name: "distill_findings", Arguments: map[string]string{"id": "a"}},
		`"b" is linked to`: {Name: "close_gap"},
		"record_rule":      {Name: "close_gap", Arguments: map[string]string{"id": "a"}},
	} {
		result, err := session.GetPrompt(t.Context(), params)
		check(t, err)
		if text := result.Messages[0].Content.(*mcp.TextContent).Text; !strings.Contains(text, want) {
			t.Errorf("%v lacks %q:\n%s", params, want, text)
		}
	}
}
