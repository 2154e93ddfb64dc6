package wiki

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/okfwiki/okfwiki/pipeline/charset"
	"github.com/okfwiki/okfwiki/server/internal/cache"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/config"
	"github.com/okfwiki/okfwiki/server/internal/graph"
	"github.com/okfwiki/okfwiki/server/internal/roster"
	"github.com/okfwiki/okfwiki/server/internal/store"
	"github.com/okfwiki/okfwiki/server/internal/views/data"
)

// Options says which wiki to open, and how.
type Options struct {
	Root string
	// Live suits a process that will make many calls: the system tells it of
	// changes to files, where otherwise each call looks at every file.
	Live bool
	// Encoding overrides the configured encoding of sources.
	Encoding string

	// BuiltIns has the plugins that come with the program, in their default order.
	BuiltIns []BuiltIn
	// Trust lets the commands that are configured now run without recorded trust.
	Trust bool
	// Attach has, by name, the sockets of plugins that the user has started.
	Attach map[string]string
	// Queue, if set, has workers run the plugins, so that none starts here.
	Queue *Queue
}

// A Wiki is an open wiki. It is safe for concurrent use.
type Wiki struct {
	options  Options
	config   config.Config // as it was at the start
	store    *store.Store
	cache    *cache.Cache
	catalog  *catalog.Catalog
	graph    graph.Graph
	plugins  *roster.Resolver
	engines  engines
	syncing  syncing
	gaps     gapList
	likely   likelyList
	recent   recentFiles
	notes    noteList
	app      appState
	activity activity
	data     *data.Sources
}

// A RequestError says what is wrong with one argument.
type RequestError struct {
	Field   string
	Problem string
}

func (e *RequestError) Error() string { return e.Field + ": " + e.Problem }

func refuse(field, format string, arguments ...any) error {
	return &RequestError{field, fmt.Sprintf(format, arguments...)}
}

// Open opens a wiki. It reads no node, starts no plugin and writes nothing.
func Open(options Options) (*Wiki, error) {
	dir, err := filepath.Abs(options.Root)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if info, statErr := os.Stat(dir); err != nil || statErr != nil || !info.IsDir() {
		return nil, refuse("root", "%s is not a folder; `okfwiki init` makes a wiki there", options.Root)
	}
	w := &Wiki{options: options, syncing: syncing{turn: make(chan struct{}, 1)}}
	if w.config, err = readConfig(dir, options); err != nil {
		return nil, err
	}
	layout := config.Locate(dir, w.config.Pages)
	if w.store, err = store.Open(dir, layout.Log()); err != nil {
		return nil, err
	}
	w.cache = cache.New(dir, layout.Pages)
	w.catalog = catalog.New(w.store, w.cache, layout, options.Live)
	w.graph = graph.Graph{Catalog: w.catalog}
	w.data = w.newData()
	w.plugins = &roster.Resolver{Store: w.store, Layout: layout, Attached: options.Attach}
	if options.Trust {
		w.plugins.Allowed = w.config.Plugins
	}
	return w, nil
}

func readConfig(dir string, options Options) (config.Config, error) {
	files, err := store.Open(dir, "")
	if err != nil {
		return config.Config{}, err
	}
	defer files.Close()
	text, _, err := files.Read(store.ConfigFile)
	if err == nil {
		text, err = charset.Encoding{}.Decode(text)
	}
	if err != nil && !store.IsMissing(err) {
		return config.Config{}, catalog.Explain(store.ConfigFile, err)
	}
	parsed, err := config.Parse(text, options.BuiltIns)
	if err == nil && options.Encoding != "" {
		if parsed.Encoding, err = charset.Named(options.Encoding); err != nil {
			err = refuse("encoding", "%v", err)
		}
	}
	return parsed, err
}

// Close stops the plugins and finishes writing the cache.
func (w *Wiki) Close() error {
	w.Working() // and never done, so that no timer keeps a closed wiki in memory
	w.syncing.stop()
	var closing sync.WaitGroup
	closing.Go(w.engines.close)
	closing.Go(w.gaps.close)
	closing.Go(w.notes.forget)
	closing.Go(w.app.images.close)
	closing.Go(w.data.Close)
	closing.Go(w.catalog.Close)
	closing.Go(w.cache.Close)
	closing.Wait()
	return w.store.Close()
}

// Root returns the absolute path of the wiki's root.
func (w *Wiki) Root() string { return w.store.Dir() }

// Pages returns the absolute path of the nodes' folder.
func (w *Wiki) Pages() string { return filepath.Join(w.Root(), w.catalog.Layout.Pages) }

// Load reads the nodes, so that the first call need not wait for that.
func (w *Wiki) Load() {
	defer w.Working()()
	w.catalog.Refresh()
}
