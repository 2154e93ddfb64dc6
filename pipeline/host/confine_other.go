//go:build !linux

package host

// CanConfine reports whether this system can limit where a plugin writes.
func CanConfine() bool { return false }

func confined(_ []string, start func() error) error { return start() }
