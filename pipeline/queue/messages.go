package queue

import (
	"context"
	"encoding/gob"
	"encoding/json"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// protocol is part of each [Description], so only peers that agree on it exchange
// tasks. Raise it with any change to the messages that are gob.
const protocol = "1"

// A call is what a coordinator asks of all workers at each beat. It and the
// greeting are JSON, so that any two versions can tell how they differ.
type call struct {
	Run      string
	Pipeline Description
	Lease    time.Duration
}

// A greeting is a worker's reply to a call.
type greeting struct {
	ID, Name   string
	Width      int
	Extensions []string
	// Pipeline is set only if it differs.
	Pipeline Description
}

// A task is a message in the stream. Its parcel holds a file to import, or else
// a list of documents. Nothing in it says what to run.
type task struct {
	Run, ID string
	Lease   time.Duration
	// File is the path of the file to import, or "".
	File string
	// Alone asks for a worker that is doing nothing else.
	Alone  bool
	Parcel parcel
}

// A report is what a worker tells a coordinator of a task. The reply says whether
// the task is still wanted, which is all that one with no other field asks.
type report struct {
	Task string
	// Trial names a try that has the worker to itself, and is about to begin.
	Trial string
	// Result holds a [stage.Import], or a list of answers for each document.
	Result *parcel
	// Returned gives the task back undone, because of Problem if that is set.
	Returned bool
	Problem  string
}

const replyWanted = "wanted"

// An answer is a [pipeline.Answer] as gob can carry it, which drops a pointer to "".
type answer struct {
	pipeline.Answer
	EmptiesBody bool
}

func toAnswer(a pipeline.Answer) answer {
	return answer{a, a.Patch.Body != nil && *a.Patch.Body == ""}
}

func (a answer) patch() stage.Patch {
	if a.EmptiesBody {
		a.Patch.Body = new("")
	}
	return a.Patch
}

func encode(value any) string {
	var buffer strings.Builder
	if err := gob.NewEncoder(&buffer).Encode(value); err != nil {
		panic(err) // only a type that gob cannot carry, or gigabytes, would do it
	}
	return buffer.String()
}

func decode[T any](data string) (value T, err error) {
	err = gob.NewDecoder(strings.NewReader(data)).Decode(&value)
	return value, err
}

func toJSON(value any) []byte {
	data, _ := json.Marshal(value) // strings and numbers always encode
	return data
}

// report sends a report once, and returns whether its task is still wanted.
func (l *link) report(ctx context.Context, run string, r report) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, replyTimeout)
	defer cancel()
	reply, err := l.conn.RequestWithContext(ctx, l.runSubject(run), []byte(encode(r)))
	return err == nil && string(reply.Data) == replyWanted, err
}
