package host

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

// maxTempRoot is the 103 bytes that every Unix allows a socket's path, less the
// names of the scratch folder, the socket's folder and the socket.
const maxTempRoot = 103 - len("/okfwiki4294967295/plugin-dir4294967295/plugin4294967295")

// newScratch makes the folder that one process has to itself until it ends.
func newScratch() (string, error) {
	root := os.TempDir()
	if len(root) > maxTempRoot && runtime.GOOS != "windows" {
		root = "/tmp"
	}
	return os.MkdirTemp(root, "okfwiki")
}

// cacheFolder makes the plugin's cache. Where that cannot be, as with no home
// folder, it has one that lasts as long as its process.
func (s Spec) cacheFolder(scratch string) (string, error) {
	if s.CacheDir != "" && os.MkdirAll(s.CacheDir, 0o700) == nil {
		return s.CacheDir, nil
	}
	dir := filepath.Join(scratch, "cache")
	return dir, os.Mkdir(dir, 0o700)
}

// environment returns the few variables that any program needs, and those listed
// for this one. The others may hold the user's secrets.
func (s Spec) environment(scratch, cache string) []string {
	return slices.Concat([]string{
		"TMPDIR=" + scratch, "TEMP=" + scratch, "TMP=" + scratch,
		"OKFWIKI_CACHE_DIR=" + cache, "XDG_CACHE_HOME=" + cache,
		// Python would write into the plugin's folder, and so void its trust.
		"PYTHONDONTWRITEBYTECODE=1",
	}, inherited("PATH", "PATHEXT", "SYSTEMROOT"), inherited(s.Env...))
}

func inherited(names ...string) []string {
	variables := []string{}
	for _, name := range names {
		if value, ok := os.LookupEnv(name); ok {
			variables = append(variables, name+"="+value)
		}
	}
	return variables
}
