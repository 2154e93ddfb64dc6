//go:build unix

package git

import (
	"os/exec"
	"syscall"
)

// detach takes away the terminal, on which ssh would ask for a password, and makes
// a timeout reach git's helpers too. Git removes its lock files on SIGTERM.
func detach(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGTERM) }
}
