package git

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// detach takes away the console, on which ssh would ask for a password.
func detach(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS}
}
