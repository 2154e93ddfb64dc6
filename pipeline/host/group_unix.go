//go:build unix

package host

import (
	"os/exec"
	"syscall"
)

// guardScript waits for the end of its input, which comes when the host dies in
// any way. It then removes the scratch folder and kills its process group.
const guardScript = `trap '' HUP INT TERM; read -r line; rm -rf -- "$1"; kill -s KILL 0`

// startInGroup has start run cmd in a process group of its own, and returns the
// function that kills what is left of the group.
//
// The group's leader is a sleeping shell that guards against the host's death.
// It needs no help from the plugin, reaches the plugin's children too, and keeps
// the group's id from being reused. Where there is no shell, as in a bare
// container, the plugin leads the group.
func startInGroup(cmd *exec.Cmd, scratch string, start func() error) (killGroup func(), err error) {
	guard := exec.Command("/bin/sh", "-c", guardScript, "okfwiki-guard", scratch)
	guard.Env = inherited("PATH")
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err := guard.StdinPipe(); err != nil { // open until guard.Wait
		return nil, err
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if guard.Start() != nil {
		return func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }, start()
	}

	cmd.SysProcAttr.Pgid = guard.Process.Pid
	killGroup = func() {
		_ = syscall.Kill(-guard.Process.Pid, syscall.SIGKILL)
		_ = guard.Wait()
	}
	if err := start(); err != nil {
		killGroup()
		return nil, err
	}
	return killGroup, nil
}
