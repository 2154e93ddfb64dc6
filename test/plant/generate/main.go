// Generate writes plant.db and its catalog to a folder, such as a wiki's data/.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/okfwiki/okfwiki/test/plant"
)

func main() {
	hours := flag.Int("hours", 6, "how far back the readings go")
	if flag.Parse(); flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: generate [-hours N] FOLDER")
		os.Exit(2)
	}
	if err := plant.Generate(filepath.Join(flag.Arg(0), "plant.db"), time.Now(), plant.Hours(*hours)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
