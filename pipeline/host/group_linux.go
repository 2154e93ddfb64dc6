package host

import "syscall"

// dieWithParent has the kernel kill the plugin even if it has no guard.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
