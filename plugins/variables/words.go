package variables

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// The word lists are strings, with a space on each side of each word, so that
// they cost nothing at start-up. Only bullets that split as a list reach them.
const (
	// asideLabels introduce a remark when they are the whole label.
	asideLabels = " note notes nb tip hint warning caution important todo fixme see see_also aka also_known_as" +
		" question answer summary description definition title name path "
	// referenceLabels end the label of something that is written with slashes.
	referenceLabels = " example link url doc file folder directory menu breadcrumb command" +
		" shortcut formula equation synonym alias aliase reference tag keyword "
	// personLabels end the label of a list of people.
	personLabels = " author owner maintainer reviewer contact lead chair moderator facilitator presenter speaker" +
		" scribe taker notetaker attendee participant member assignee organizer organiser credit "

	// leadWords open a sentence or an instruction.
	leadWords = " a an the this these our your we you it they via see use uses using run runs set check ask add click press" +
		" select choose pick either supports requires includes contains provides handles covers needs allows enables e.g. "
	// clauseWords belong to sentences, and next to never to names.
	clauseWords = " is are was were be been has will should that which this these so because if we it they its their our your via "
	// linkWords join a phrase to the rest of a sentence.
	linkWords = " a an the to for in on at by from with into or as "

	// scaleWords are steps of everyday scales, which nobody joins into a path.
	scaleWords = " yes no maybe true false on off enabled disabled pass fail none some all never always forever unlimited partial full low medium med mid moderate high critical" +
		" small large big short long slow fast easy hard simple complex minor major hot warm cold red amber yellow green" +
		" hourly daily weekly monthly quarterly yearly annual dev staging prod production public private internal external" +
		" draft proposed approved accepted rejected open closed done active inactive" +
		" manual automatic automated light dark 是 否 高 中 低 大 小 ja nein oui non "
	units = " second minute hour day week month quarter year user seat person unit request kb mb gb tb 秒 天 日 周 月 年 人 次 小时 "
)

// among reports whether a word is in one of the lists.
func among(word, words string) bool {
	return !strings.Contains(word, " ") && strings.Contains(words, " "+word+" ")
}

// countWords takes three characters for a word in scripts that have no spaces.
func countWords(s string) int {
	unspaced := 0
	for _, r := range s {
		if r >= utf8.RuneSelf && unicode.In(r, unicode.Han, unicode.Hiragana) {
			unspaced++
		}
	}
	words := 0
	for word := range strings.FieldsSeq(s) {
		if strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
			words++
		}
	}
	return max(words, (unspaced+2)/3, 1)
}

// startsLower is false for names such as "iOS", whose capital comes later.
func startsLower(s string) bool {
	word, _, _ := strings.Cut(s, " ")
	r, _ := utf8.DecodeRuneInString(word)
	return unicode.IsLower(r) && !strings.ContainsFunc(word, unicode.IsUpper)
}

// isQuantity reports whether a text starts with a number, after any sign.
func isQuantity(s string) bool {
	s = strings.TrimLeftFunc(s, func(r rune) bool { return r == '-' || r == ' ' || unicode.In(r, unicode.Sc, unicode.Sm) })
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsDigit(r)
}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

func isYear(digits string) bool { return len(digits) == 4 && digits > "1900" && digits < "2100" }
