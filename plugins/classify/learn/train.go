package learn

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

const (
	folds = 5
	// maxFingerprints bounds how many of its examples a model can recognise.
	maxFingerprints = 2000
)

// A Report says what a model was trained on, and how well it can be expected to do.
type Report struct {
	// Score is from cross-validation, and so from models that had not seen the
	// document that they judged.
	Score
	Folds int `json:"folds"`
	// LeftOut has the types with too few examples, and how many each has.
	LeftOut map[string]int `json:"left_out,omitempty"`
}

// Train learns from documents that have their `type`, or several, in their
// frontmatter, and need no outline. The same documents, in any order, give the same model.
func Train(docs []stage.Document) (*Model, Report, error) {
	labels, err := chooseLabels(docs)
	if err != nil {
		return nil, Report{}, err
	}
	samples := samplesOf(docs, labels)
	hashes := indexFeatures(samples)
	p := problem{types: len(labels.names), features: len(hashes)}

	var fitting sync.WaitGroup
	for fold := range folds {
		fitting.Go(func() { p.scoreFold(samples, fold) })
	}
	m := &Model{types: labels.names, weights: map[uint32][]int16{}, examples: fingerprintsOf(samples)}
	for id, row := range p.fit(samples) {
		if row != nil {
			m.weights[hashes[id]] = row
		}
	}
	if fitting.Wait(); len(m.weights) == 0 {
		return nil, Report{}, errors.New("the examples share no words that tell their types apart; give more of them, or longer ones")
	}
	m.sharpness = calibrate(samples)
	return m, Report{ScoreOf(heldOut(samples, labels.names)), folds, labels.leftOut}, nil
}

// samplesOf deals each type's documents evenly to the folds. Copies of a
// document go to the same one, or each would give away the other.
func samplesOf(docs []stage.Document, labels labels) []*sample {
	var samples []*sample
	e := newExtractor()
	for i := range docs {
		if types := labels.indexes(docs[i].Frontmatter.Get(okf.KeyType).Strings()); len(types) > 0 {
			e.extract(&docs[i])
			samples = append(samples, &sample{features: slices.Clone(e.features), types: types, fingerprint: fingerprint(&docs[i])})
		}
	}
	slices.SortFunc(samples, func(a, b *sample) int {
		if order := cmp.Or(slices.Compare(a.types, b.types), cmp.Compare(a.fingerprint, b.fingerprint)); order != 0 {
			return order
		}
		return slices.CompareFunc(a.features, b.features, func(a, b feature) int { return cmp.Compare(a.id, b.id) })
	})
	dealt := map[string]int{}
	for _, s := range samples {
		if _, found := dealt[s.fingerprint]; !found {
			dealt[s.fingerprint] = len(dealt) % folds
		}
		s.fold = dealt[s.fingerprint]
	}
	return samples
}

// indexFeatures numbers the samples' features from 1, and returns each one's hash.
// Most are in one sample only and will get no weight, so they are dropped here.
func indexFeatures(samples []*sample) (hashes []uint32) {
	hashes, ids := []uint32{0}, map[uint32]uint32{}
	for _, s := range samples {
		for _, f := range s.features {
			if id, seen := ids[f.id]; !seen {
				ids[f.id] = 0
			} else if id == 0 {
				ids[f.id], hashes = uint32(len(hashes)), append(hashes, f.id)
			}
		}
	}
	for _, s := range samples {
		for i, f := range s.features {
			s.features[i].id = ids[f.id]
		}
		s.features = slices.DeleteFunc(s.features, func(f feature) bool { return f.id == 0 })
	}
	return hashes
}

func outside(samples []*sample, fold int) []*sample {
	return slices.DeleteFunc(slices.Clone(samples), func(s *sample) bool { return s.fold == fold })
}

// scoreFold scores one fold's samples with a model of all the others.
func (p problem) scoreFold(samples []*sample, fold int) {
	rows := p.fit(outside(samples, fold))
	for _, s := range samples {
		if s.fold == fold {
			s.scores = make([]float64, p.types)
			for _, f := range s.features {
				addRow(s.scores, rows[f.id], f.value)
			}
		}
	}
}

// heldOut gives each sample the confidence that the other folds' scores calibrate.
func heldOut(samples []*sample, names []string) []Outcome {
	var sharpness [folds]float64
	for fold := range sharpness {
		sharpness[fold] = calibrate(outside(samples, fold))
	}
	outcomes := make([]Outcome, len(samples))
	for i, s := range samples {
		top, _ := topTwo(s.scores)
		outcomes[i] = Outcome{Guessed: names[top], Confidence: rounded(probabilities(s.scores, sharpness[s.fold])[top])}
		for _, k := range s.types {
			outcomes[i].Given = append(outcomes[i].Given, names[k])
		}
	}
	return outcomes
}

func fingerprintsOf(samples []*sample) []string {
	all := make([]string, len(samples))
	for i, s := range samples {
		all[i] = s.fingerprint
	}
	slices.Sort(all)
	all = slices.Compact(all)
	return all[:min(len(all), maxFingerprints)]
}
