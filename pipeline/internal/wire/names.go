package wire

import (
	"fmt"
	"io/fs"
	"strings"
)

// Names are those of the documents and assets that one import has returned.
type Names map[string]bool

// Claim checks that a name is new, and that it leads nowhere but down.
func (n Names) Claim(name string, mayBeEmpty bool) error {
	relative := fs.ValidPath(name) && name != "." && !strings.ContainsAny(name, "\\\x00")
	switch {
	case !relative && (name != "" || !mayBeEmpty):
		return fmt.Errorf("the name %.200q is not a plain relative path", name)
	case n[name]:
		return fmt.Errorf("it has the name %.200q twice", name)
	}
	n[name] = true
	return nil
}
