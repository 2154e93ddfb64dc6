package layout

import (
	"math"

	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

// norms are what is usual in a document.
type norms struct {
	size  float64
	pitch float64 // from line to line in a paragraph, over the size
	// isTyped says that most text is monospaced, so that this does not mark code.
	isTyped bool
}

func normsOf(pages []Page) norms {
	sizes, pitches, mono := map[float64]int{}, map[float64]int{}, 0
	for _, page := range pages {
		for i, f := range page.phrases {
			sizes[math.Round(2*f.size)/2] += f.words
			if isAll(markdown.Code, f.runs) {
				mono += f.words
			} else {
				mono -= 4 * f.words
			}
			if above := page.phrases[max(0, i-1)]; above.words > 4 && near(above.size, f.size, 0.1) && !endsSentence(above.text()) {
				if pitch := (f.baseline - above.baseline) / f.size; pitch > 0.9 && pitch < 2.6 && (pitch < 1.7 || startsLower(f.runs)) {
					pitches[math.Round(20*pitch)/20]++
				}
			}
		}
	}
	return norms{size: commonest(sizes), pitch: max(1.2, commonest(pitches)), isTyped: mono > 0}
}
