package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync"
	"testing"
)

const checkout = "../.."

// binary is the program under test.
var binary string

func TestMain(m *testing.M) {
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M) error {
	dir, err := os.MkdirTemp("", "okfwiki-e2e")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	binary = filepath.Join(dir, "okfwiki.exe") // Windows needs the extension, and no other system minds it
	if err := goBuild("./cmd/okfwiki", binary, fmt.Sprint("-race=", underRaceDetector())); err != nil {
		return err
	}
	m.Run()
	return nil
}

func goBuild(pkg, file, flag string) error {
	if output, err := exec.Command("go", "build", "-C", checkout, "-buildvcs=false", flag, "-o", file, pkg).CombinedOutput(); err != nil {
		return fmt.Errorf("building %s: %w\n%s", pkg, err, output)
	}
	return nil
}

func underRaceDetector() bool {
	build, _ := debug.ReadBuildInfo()
	return slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// dependOnSources lists the product's folders while a test runs. That is how
// `go test` learns that a cached result is out of date once a file in them changes.
var dependOnSources = sync.OnceFunc(func() {
	_, _ = os.Stat(filepath.Join(checkout, "go.mod"))
	for _, folder := range []string{"app/dist", "cmd", "pipeline", "plugins", "proto", "server"} {
		_ = filepath.WalkDir(filepath.Join(checkout, folder), func(string, fs.DirEntry, error) error { return nil })
	}
})
