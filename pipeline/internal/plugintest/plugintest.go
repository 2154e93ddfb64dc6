// Package plugintest lets a test binary run itself again as a plugin.
package plugintest

import (
	"os"
	"testing"
)

const marker = "-plugin"

// Main is a TestMain that runs the tests, or the program that a [Command] names.
func Main(m *testing.M, programs map[string]func()) {
	if len(os.Args) > 2 && os.Args[1] == marker {
		programs[os.Args[2]]()
		return
	}
	m.Run()
}

// Command returns the command that runs one of [Main]'s programs.
func Command(program string, args ...string) []string {
	return append([]string{os.Args[0], marker, program}, args...)
}

// Args returns the arguments that were given to [Command].
func Args() []string { return os.Args[3:] }
