package learn

import (
	"math"
	"slices"
)

const maxSharpness = 20

// probabilities is the softmax of the scores.
func probabilities(scores []float64, sharpness float64) []float64 {
	chances, top, sum := make([]float64, len(scores)), slices.Max(scores), 0.0
	for k, score := range scores {
		chances[k] = math.Exp(sharpness * (score - top))
		sum += chances[k]
	}
	for k := range chances {
		chances[k] /= sum
	}
	return chances
}

// rounded keeps a guess from reading as certain, or as no guess.
func rounded(chance float64) float64 { return min(max(math.Round(chance*100), 1), 99) / 100 }

// calibrate returns the sharpness that best says how often the top score is right.
// The samples must have been scored by models that had not seen them.
//
// As in Platt's method, each outcome is taken as slightly uncertain, or a few
// samples that are all right would make every guess look certain.
func calibrate(samples []*sample) float64 {
	slack := 1 / float64(len(samples)+2)
	loss := func(sharpness float64) (sum float64) {
		for _, s := range samples {
			top, right := slices.Index(s.scores, slices.Max(s.scores)), slack
			if slices.Contains(s.types, top) {
				right = 1 - slack
			}
			chance := min(probabilities(s.scores, sharpness)[top], 1-1e-9)
			sum -= right*math.Log(chance) + (1-right)*math.Log(1-chance)
		}
		return sum
	}
	low, high := 0.1, float64(maxSharpness)
	for high-low > 0.02 {
		if middle := (low + high) / 2; loss(middle-0.005) < loss(middle+0.005) {
			high = middle
		} else {
			low = middle
		}
	}
	return math.Round((low+high)*50) / 100
}
