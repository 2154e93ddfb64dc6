package charset

import (
	"fmt"
	"testing"
)

func TestDecode(t *testing.T) {
	tests := []struct{ encoding, bytes, want string }{
		{"", "café", "café<nil>"},
		{"", "\xef\xbb\xbfcafé", "café<nil>"},
		{"", "\xff\xfec\x00\xe9\x00", "cé<nil>"},
		{"Windows-1252", "caf\xe9", "café<nil>"},
		{"windows-1252", "\xef\xbb\xbfcafé", "café<nil>"},
		{"utf-8", "a\ncaf\xe9", "is not valid UTF-8 on line 2"},
		{"", "\xef\xbb\xbfcaf\xe9", "is not valid UTF-8 on line 1"},
		{"", "c\x00a\x00", "holds NUL bytes, so it is not text, or is UTF-16 with no byte order mark"},
	}
	for _, test := range tests {
		encoding, err := Named(test.encoding)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(encoding.Decode(test.bytes)); got != test.want {
			t.Errorf("%q as %q gave %q, want %q", test.bytes, test.encoding, got, test.want)
		}
	}
}
