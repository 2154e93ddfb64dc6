package learn

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// passes is how often the solver visits each sample. Accuracy settles by then.
const passes = 5

// A sample is an example, ready for the solver.
type sample struct {
	features    []feature
	types       []int
	fingerprint string
	fold        int
	// scores are from the model of the other folds.
	scores []float64
}

// A problem is the size of a training: how many types, and how many features.
type problem struct{ types, features int }

// fit returns, for each feature that is worth its room in the file, a weight for
// each type.
func (p problem) fit(samples []*sample) [][]int16 {
	// What one document alone has says nothing of a type, and may be a secret.
	holders, mass := make([]int32, p.features), make([]float32, p.features)
	for _, s := range samples {
		for _, f := range s.features {
			holders[f.id]++
			mass[f.id] += f.value
		}
	}
	shared := make([][]feature, len(samples))
	for i, s := range samples {
		shared[i] = slices.DeleteFunc(slices.Clone(s.features), func(f feature) bool { return holders[f.id] < 2 })
	}
	return p.prune(p.solve(samples, shared), mass)
}

// solve fits each type against the rest, all in one sweep, by dual coordinate
// descent on the squared hinge loss. A feature's weights lie side by side.
func (p problem) solve(samples []*sample, features [][]feature) []float32 {
	weights, duals := make([]float32, p.features*p.types), make([]float32, len(samples)*p.types)
	softness, scores, steps := p.softness(samples), make([]float32, p.types), make([]float32, p.types)
	random := rand.New(rand.NewPCG(1, 1))
	for range passes {
		for _, i := range random.Perm(len(samples)) {
			clear(scores)
			soft := softness[samples[i].types[0]]
			curvature := soft
			for _, f := range features[i] {
				curvature += f.value * f.value
				addScaled(scores, weights[int(f.id)*p.types:], f.value)
			}
			for k, score := range scores {
				sign, dual := float32(-1), &duals[i*p.types+k]
				if slices.Contains(samples[i].types, k) {
					sign = 1
				}
				next := max(0, *dual-(sign*score-1+soft**dual)/curvature)
				steps[k], *dual = sign*(next-*dual), next
			}
			for _, f := range features[i] {
				addScaled(weights[int(f.id)*p.types:][:p.types], steps, f.value)
			}
		}
	}
	return weights
}

func addScaled(sums, values []float32, scale float32) {
	for k, value := range values[:len(sums)] {
		sums[k] += value * scale
	}
}

// softness is, for each type, how cheap a mistake on one of its samples is. It is
// lower for a rare type, which a common one would otherwise swallow.
func (p problem) softness(samples []*sample) []float32 {
	softness := make([]float32, p.types)
	for _, s := range samples {
		softness[s.types[0]]++
	}
	for k, count := range softness {
		softness[k] = float32(math.Sqrt(float64(count)*float64(p.types)/float64(len(samples))) / 2)
	}
	return softness
}

// prune keeps the features that move the samples' scores most, and rounds them.
func (p problem) prune(weights, mass []float32) [][]int16 {
	var ranked []feature
	for id := range p.features {
		row := weights[id*p.types:][:p.types]
		if spread := slices.Max(row) - slices.Min(row); spread >= 0.01 {
			ranked = append(ranked, feature{uint32(id), spread * mass[id]})
		}
	}
	slices.SortFunc(ranked, func(a, b feature) int { return cmp.Or(cmp.Compare(b.value, a.value), cmp.Compare(a.id, b.id)) })
	// A line of the file takes about as much as four weights more than it holds.
	const maxFeatures, maxWeights = 5000, 70_000
	rows := make([][]int16, p.features)
	for _, f := range ranked[:min(len(ranked), maxFeatures, maxWeights/(p.types+4))] {
		rows[f.id] = make([]int16, p.types)
		for k := range p.types {
			rows[f.id][k] = int16(math.Round(float64(weights[int(f.id)*p.types+k]) * 100))
		}
	}
	return rows
}
