//go:build unix && !linux

package host

import "syscall"

// dieWithParent leaves it to the guard: macOS has no signal for a parent's death.
func dieWithParent(*syscall.SysProcAttr) {}
