// Misbehave is a stage that breaks the contract in the way that its first argument
// names, at its start or on a document titled "Poison".
//
// Each of its processes holds a shared lock on the file that the second argument
// names, so a test knows that all are gone once it can take that lock.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

func main() {
	way, lock := os.Args[1], flock.New(os.Args[2])
	if err := lock.RLock(); err != nil {
		log.Fatal(err)
	}
	defer runtime.KeepAlive(lock) // or the collector would close its file
	behave(way)
}

func behave(way string) {
	switch way {
	case "exit":
		log.Fatal("no licence file")
	case "never-start":
	case "junk":
		fmt.Println("Welcome to Acme!")
	case "version":
		fmt.Println("1|2|unix|" + os.Getenv("PLUGIN_UNIX_SOCKET_DIR") + "/plugin|grpc")
	default:
		serve(way)
		return
	}
	time.Sleep(time.Hour)
}

func serve(way string) {
	process := func(_ context.Context, doc *stage.Document) (stage.Patch, error) {
		if doc.Title == "Poison" {
			return poisoned(way)
		}
		return stage.Patch{Set: okf.Fields{{Key: "stamp", Value: okf.Text(way)}}}, nil
	}
	stage.Stage[stage.NoOptions]{Name: "misbehave", New: func(stage.NoOptions) (stage.Func, error) { return process, nil }}.Serve()
}

func poisoned(way string) (patch stage.Patch, err error) {
	switch way {
	case "hang":
		time.Sleep(time.Hour)
	case "die":
		log.Fatal("out of widgets")
	case "huge-body":
		patch.Body = new(strings.Repeat("a", 33<<20))
	case "huge-reply":
		patch.Body = new(strings.Repeat("a", 41<<20))
	case "drop-findings":
		patch.Remove = []string{okf.KeyFindings}
	case "chatter":
		_, err = fmt.Println(strings.Repeat("noise\n", 100_000))
	case "child":
		err = leaveChild()
	case "child-and-die":
		log.Fatal("out of widgets ", leaveChild())
	}
	return patch, err
}

// leaveChild starts a process that keeps the plugin's stderr open, and waits until
// it has the lock.
func leaveChild() error {
	child := exec.Command(os.Args[0], "junk", os.Args[2])
	child.Stderr = os.Stderr
	greeting, err := child.StdoutPipe()
	if err != nil {
		return err
	}
	if err := child.Start(); err != nil {
		return err
	}
	_, err = greeting.Read(make([]byte, 64))
	return err
}
