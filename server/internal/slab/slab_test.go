package slab

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestCopiesStayAsTheyWere(t *testing.T) {
	var texts Strings
	var lists Of[byte]
	var want, gotTexts []string
	var gotLists [][]byte
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 300 {
		text := strings.Repeat(string(rune('a'+i%26)), random.IntN(2<<random.IntN(17)))
		want, gotTexts = append(want, text), append(gotTexts, texts.Clone(text))
		gotLists = append(gotLists, lists.Clone([]byte(text)))
	}
	for _, list := range gotLists {
		_ = append(list, '!') // must not reach its neighbour
	}
	if !slices.Equal(gotTexts, want) || !slices.EqualFunc(gotLists, want, func(list []byte, text string) bool { return string(list) == text }) {
		t.Error("a copy differs from its original")
	}
}
