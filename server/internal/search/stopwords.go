package search

import (
	"strings"
	"sync"
)

// isStopWord is true of the words that make a sentence an English question, and
// say nothing of its subject. In capitals they may be names: IT, US, WHO.
func isStopWord(word string) bool {
	return stopWords()[fold(word)] && (len(word) == 1 || word != strings.ToUpper(word))
}

// isFiller is true of words that people put in questions far more than in pages,
// so that their rarity there overstates them.
func isFiller(word string) bool { return fillers()[fold(word)] }

var stopWords = wordSet(`a about am an and any are as at be been being but by can cant could did do does doesnt doing dont
	for from had has have he her his how i if im in into is isnt it its ive me my of on or our out shall she should so some than that the
	their them then there these they this those to up us was we were what when where which who whom whose why will with would you your`)

var fillers = wordSet(`actually anyone anything exactly explain find get gets getting go good happen happens just keep keeps kind know
	like look looks make makes mean means need needs now please really someone something supposed tell thing things too want wants way ways`)

func wordSet(list string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(list) {
			set[word] = true
		}
		return set
	})
}
