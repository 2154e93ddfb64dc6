package tokens

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

const secret = "0123456789abcdef0123456789abcdef"

func TestParse(t *testing.T) {
	all, err := Parse("robot:" + secret + "0, viewer:" + secret + ":read-only")
	if token, _ := Find(all, secret); err != nil || token.Name != "viewer" || !token.ReadOnly || all[0].ReadOnly {
		t.Errorf("got %v, %v", all, err)
	}
	for _, list := range []string{secret, ":" + secret, "a:short", "a:" + secret + ":readonly", "a:" + secret + ",b:" + secret, "a:" + secret + ","} {
		if _, err := Parse(list); err == nil || strings.Contains(err.Error(), secret) {
			t.Errorf("%q gave %v", list, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("robot:" + secret + ":read-only")
	f.Fuzz(func(t *testing.T, list string) {
		all, _ := Parse(list)
		for i, token := range all {
			found, _ := Find(all, strings.Split(strings.TrimSpace(strings.Split(list, ",")[i]), ":")[1])
			if found != token || CheckName(token.Name) != nil {
				t.Errorf("entry %d gave %v, and its secret finds %v", i, token, found)
			}
		}
	})
}

func TestConcurrentAdditionsAreAllKept(t *testing.T) {
	file := File(filepath.Join(t.TempDir(), "tokens.json"))
	var adding sync.WaitGroup
	for i := range 10 {
		adding.Go(func() {
			if _, err := file.Add(fmt.Sprint(i), false); err != nil {
				t.Error(err)
			}
		})
	}
	adding.Wait()
	if all, err := file.List(); len(all) != 10 {
		t.Errorf("got %v, %v", all, err)
	}
}
