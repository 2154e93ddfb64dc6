package queue

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Description is all that must be the same on two machines for them to make the
// same of a source. Its keys are phrases, such as "the tag stage's option limit".
//
// Anyone on the queue can read it, so a value that may be secret is a [Digest].
type Description map[string]string

const digestPrefix = "sha256:"

// Digest stands for a text in a [Description].
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return digestPrefix + hex.EncodeToString(sum[:16])
}

// ID is the same for equal descriptions, and for no others.
func (d Description) ID() string {
	return strings.TrimPrefix(Digest(string(toJSON(d))), digestPrefix)
}

func (d Description) withProtocol() Description {
	whole := Description{"the queue's protocol": protocol}
	maps.Copy(whole, d)
	return whole
}

// differences says in words how a worker's pipeline differs from a coordinator's.
func differences(worker, coordinator Description) string {
	const most = 5
	both := maps.Clone(coordinator)
	maps.Copy(both, worker)
	var plain, others []string // the plain ones, such as the list of stages, explain the others
	for _, key := range slices.Sorted(maps.Keys(both)) {
		theirs, onWorker := worker[key]
		switch ours, onCoordinator := coordinator[key]; {
		case !onWorker:
			others = append(others, "only the ingest has "+key)
		case !onCoordinator:
			others = append(others, "only the worker has "+key)
		case theirs == ours:
		case strings.HasPrefix(ours, digestPrefix):
			others = append(others, key+" differs")
		default:
			plain = append(plain, fmt.Sprintf("%s is %q for the worker and %q for the ingest", key, theirs, ours))
		}
	}
	found := slices.Concat(plain, others)
	if len(found) > most {
		found = append(found[:most], fmt.Sprintf("and %d more", len(found)-most))
	}
	return strings.Join(found, "; ")
}
