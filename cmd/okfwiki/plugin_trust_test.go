package main

import (
	"context"
	"io"
	"strings"
	"testing"
)

func TestOnlyYesAgrees(t *testing.T) {
	for typed, want := range map[string]bool{"y\n": true, "YES\r\n": true, "n\n": false, "\ny\n": false, "": false} {
		if got := agrees(t.Context(), strings.NewReader(typed)); got != want {
			t.Errorf("agrees(%q) = %t, want %t", typed, got, want)
		}
	}
}

func TestInterruptEndsTheQuestion(t *testing.T) {
	untouched, keys := io.Pipe()
	defer keys.Close()
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	if agrees(ctx, untouched) {
		t.Error("an interrupt was taken for a yes")
	}
}
