package host_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/pipeline/host"
	"github.com/okfwiki/okfwiki/pipeline/internal/plugintest"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

func TestDescription(t *testing.T) {
	want := host.StageInfo{
		Name:          "moody",
		Needs:         stage.Body,
		OptionsSchema: json.RawMessage(`{"type":"object","properties":{"refuse":{"type":"boolean"}},"additionalProperties":false}`),
	}
	if diff := cmp.Diff(want, must(open(t, 0, "moody").Start(t.Context()))); diff != "" {
		t.Error(diff)
	}
}

func TestFailuresToStart(t *testing.T) {
	t.Parallel()
	command := plugintest.Command
	for name, test := range map[string]struct {
		command        []string
		options, words string
	}{
		"no command":      {words: "no command"},
		"no such program": {command: []string{filepath.Join(t.TempDir(), "absent")}, words: "absent"},
		"exits":           {command: command("exit"), words: "(exit status 3), after printing: no module named grpc"},
		"never starts":    {command: command("silent"), words: "not ready within 2s"},
		"junk":            {command: command("print", "Hello!"), words: `printed "Hello!" in place of the handshake`},
		"blank line":      {command: command("print", ""), words: "no handshake"},
		"endless junk":    {command: command("flood"), words: "in place of the handshake"},
		"wrong version":   {command: command("print", "1|2|unix|none|grpc"), words: "Plugin version: 2"},
		"wrong protocol":  {command: command("print", "1|1|unix|none|netrpc"), words: "netrpc"},
		"not listening":   {command: command("print", "1|1|unix|"+filepath.Join(t.TempDir(), "none")+"|grpc"), words: "connection error"},
		"not loopback":    {command: command("print", "1|1|tcp|:0|grpc"), words: "not a loopback address"},
		"certificate":     {command: command("tls"), words: "TLS"},
		"an importer":     {command: command("importer"), words: "not an okfwiki stage"},
		"unknown option":  {command("moody"), `{"colour":1}`, `refuses its options: colour is not an option`},
		"mistyped option": {command("moody"), `{"refuse":1}`, "refuse is 1, but must be true or false"},
		"refused option":  {command("moody"), `{"refuse":true}`, "`refuse` must be off"},
	} {
		t.Run(name, func(t *testing.T) {
			s := host.NewStage(host.Spec{Name: "odd", Command: test.command, Options: []byte(test.options), Timeout: shortTimeout})
			defer s.Close()
			_, err := s.Start(t.Context())
			d, _ := errors.AsType[okf.Diagnostic](err)
			code := "plugin-start"
			if test.options != "" {
				code = "plugin-options"
			}
			wantFailure(t, []okf.Diagnostic{d}, code, test.words)
			if d.Remedy == "" {
				t.Error("no remedy")
			}
		})
	}
}

func TestStartIsTriedAgain(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "later")
	s := open(t, 0, "moody", filepath.Join(dir, "starts"))
	if _, err := s.Start(t.Context()); err == nil {
		t.Fatal("it started without its folder")
	}
	must(0, os.Mkdir(dir, 0o700))
	wantEcho(t, process(t, s, "good")[0], "good")
}

func TestEnvironmentIsMinimal(t *testing.T) {
	t.Setenv("SOME_API_KEY", "secret")
	got := process(t, open(t, 0, "moody"), "environment")[0].Widget
	if strings.Contains(got, "SOME_API_KEY") || !strings.Contains(got, "PATH="+os.Getenv("PATH")) {
		t.Error(got)
	}
}

func TestSocketFolderIsGoneOnceStarted(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows uses no socket file")
	}
	long := filepath.Join(t.TempDir(), strings.Repeat("long", 40))
	must(0, os.Mkdir(long, 0o700))
	for _, dir := range []string{os.TempDir(), long} {
		t.Setenv("TMPDIR", dir)
		_, rest, found := strings.Cut(process(t, open(t, 0, "moody"), "environment")[0].Widget, "PLUGIN_UNIX_SOCKET_DIR=")
		folder, _, _ := strings.Cut(rest, "\n")
		if _, err := os.Stat(folder); !found || !errors.Is(err, os.ErrNotExist) {
			t.Errorf("socket folder %q: %v", folder, err)
		}
	}
}
