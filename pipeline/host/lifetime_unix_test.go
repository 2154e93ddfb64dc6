//go:build unix

package host_test

import (
	"errors"
	"strconv"
	"syscall"
	"testing"
)

func TestCloseEndsAFrozenPlugin(t *testing.T) {
	s := open(t, 0, "moody")
	pid := must(strconv.Atoi(process(t, s, "pid")[0].Widget))
	must(0, syscall.Kill(pid, syscall.SIGSTOP))
	s.Close()
	if err := syscall.Kill(pid, 0); !errors.Is(err, syscall.ESRCH) {
		t.Errorf("the process is still there: %v", err)
	}
}

func TestPluginKilledWhileIdleIsReplaced(t *testing.T) {
	s := open(t, 0, "moody")
	must(0, syscall.Kill(must(strconv.Atoi(process(t, s, "pid")[0].Widget)), syscall.SIGKILL))
	wantEcho(t, process(t, s, "good")[0], "good")
}
