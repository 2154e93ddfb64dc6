package learn

import (
	"math"
	"math/rand/v2"
	"slices"
)

// passes is how often the solver visits each sample. Accuracy settles by then.
const passes = 4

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
		shared[i] = make([]feature, 0, len(s.features))
		for _, f := range s.features {
			if holders[f.id] > 1 {
				shared[i] = append(shared[i], f)
			}
		}
	}
	return p.prune(p.solve(samples, shared), mass)
}

// solve fits each type against the rest, by dual coordinate descent on the squared
// hinge loss. It returns one type's weights after another's.
func (p problem) solve(samples []*sample, features [][]feature) []float32 {
	weights, duals := make([]float32, p.features*p.types), make([]float32, len(samples)*p.types)
	softness := p.softness(samples)
	random := rand.New(rand.NewPCG(1, 1))
	for range passes {
		for _, i := range random.Perm(len(samples)) {
			soft := softness[samples[i].types[0]]
			curvature := soft
			for _, f := range features[i] {
				curvature += f.value * f.value
			}
			for k := range p.types {
				sign, dual, own := float32(-1), &duals[i*p.types+k], weights[k*p.features:][:p.features]
				if slices.Contains(samples[i].types, k) {
					sign = 1
				}
				if next := max(0, *dual-(sign*dot(own, features[i])-1+soft**dual)/curvature); next != *dual {
					step := sign * (next - *dual)
					for _, f := range features[i] {
						own[f.id] += step * f.value
					}
					*dual = next
				}
			}
		}
	}
	return weights
}

// dot keeps two sums, so that each addition need not wait for the one before.
func dot(weights []float32, features []feature) float32 {
	var even, odd float32
	for ; len(features) > 1; features = features[2:] {
		even += weights[features[0].id] * features[0].value
		odd += weights[features[1].id] * features[1].value
	}
	for _, f := range features {
		even += weights[f.id] * f.value
	}
	return even + odd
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
	var ranked []uint64 // a feature's effect and then its id, as such numbers sort fastest
	for id := range p.features {
		low, high := weights[id], weights[id]
		for k := 1; k < p.types; k++ {
			low, high = min(low, weights[k*p.features+id]), max(high, weights[k*p.features+id])
		}
		if high-low >= 0.01 {
			ranked = append(ranked, uint64(math.Float32bits((high-low)*mass[id]))<<32|uint64(id))
		}
	}
	slices.Sort(ranked)
	// A line of the file takes about as much as four weights more than it holds.
	const maxFeatures, maxWeights = 5000, 70_000
	rows := make([][]int16, p.features)
	for _, rank := range ranked[len(ranked)-min(len(ranked), maxFeatures, maxWeights/(p.types+4)):] {
		id := int(uint32(rank))
		rows[id] = make([]int16, p.types)
		for k := range p.types {
			rows[id][k] = int16(math.Round(float64(weights[k*p.features+id]) * 100))
		}
	}
	return rows
}
