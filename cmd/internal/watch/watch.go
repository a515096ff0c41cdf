// Package watch runs a function again whenever a file that it read, or looked for, changes.
package watch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"

	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/files"
	"xmcplint/mapper/azure"
)

// An editor's save is several events: a new file, a write, a rename.
const settleTime = 100 * time.Millisecond

// Loop calls run with a tree that records what it reads, and again after each change, until ctx ends.
// Changes to our own outputs don't count.
func Loop(ctx context.Context, tree files.Tree, own *Outputs, run func(files.Tree)) error {
	workingFolder, err := os.Getwd()
	if err != nil {
		return err
	}
	own.seen = map[string]bool{}
	for ctx.Err() == nil {
		// A watch stays with its folder through a rename, so each run starts with new ones.
		watcher, err := fsnotify.NewWatcher()
		if err != nil {
			return fmt.Errorf("can't watch for changes: %w", err)
		}
		r := &recorder{Tree: tree, watcher: watcher, outputs: own, workingFolder: files.Real(workingFolder),
			paths: map[string]bool{}, listed: map[string]bool{}, watched: map[string]bool{}, apps: map[string]bool{}}
		run(r)
		if r.err == nil {
			r.awaitChange(ctx)
		}
		if err := errors.Join(r.err, watcher.Close()); err != nil {
			return err
		}
	}
	return nil
}

// recorder watches folders and not files, since a rename on save would end a watch on the file.
// It starts each watch before the read, so that no change falls between the two.
type recorder struct {
	files.Tree
	watcher       *fsnotify.Watcher
	outputs       *Outputs
	workingFolder string

	mutex sync.Mutex
	// paths are the files that were asked for and the folders above them. A listed folder can also gain entries.
	paths, listed, watched map[string]bool
	// apps are the listed folders that have a host.json.
	apps map[string]bool
	err  error
}

// record adds a path to a set, and watches its folder. It also watches the folders above, since any of them can be
// replaced or not exist yet, up to one that holds the working folder.
func (r *recorder) record(set map[string]bool, path, folder string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	set[path] = true
	for _, above := range files.Upward(folder) {
		if r.watched[above] {
			return
		}
		r.paths[above], r.watched[above] = true, true
		err := r.watcher.Add(above)
		if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EMFILE) {
			r.err = fmt.Errorf("the system can't watch this many folders; name the folders to check, "+
				"or exclude some in the config: %w", err)
		}
		if err == nil && files.Within(above, r.workingFolder) {
			return
		}
	}
}

// namesOf returns a path with all links followed, with those to folders followed, and as it is.
// A folder that is watched under two names reports its changes under only one of them.
func namesOf(path string) []string {
	return []string{files.Real(path), filepath.Join(files.Real(filepath.Dir(path)), filepath.Base(path)), path}
}

func (r *recorder) recordFile(path string) {
	for _, name := range namesOf(path) {
		r.record(r.paths, name, filepath.Dir(name))
	}
}

func (r *recorder) Read(path string) ([]byte, error) {
	r.recordFile(path)
	if r.outputs.seen[path] { // a report quotes annotations, so it could be taken for a listener
		return nil, nil
	}
	return r.Tree.Read(path)
}

func (r *recorder) IsFolder(path string) (bool, error) {
	r.recordFile(path)
	return r.Tree.IsFolder(path)
}

func (r *recorder) List(folder string) ([]files.Entry, error) {
	names := namesOf(folder)
	for _, name := range names {
		r.record(r.listed, name, name)
	}
	entries, err := r.Tree.List(folder)
	if slices.ContainsFunc(entries, func(e files.Entry) bool { return e.Name == discovery.HostFile }) {
		for _, name := range names {
			r.record(r.apps, name, name)
		}
	}
	return entries, err
}

// awaitChange returns when a change has settled, or when ctx ends.
func (r *recorder) awaitChange(ctx context.Context) {
	var settled <-chan time.Time
	changed, eventsLost := map[string]bool{}, false
	for {
		select {
		case <-ctx.Done():
			return
		case <-settled:
			r.outputs.removeFrom(changed)
			if len(changed) > 0 || eventsLost {
				return
			}
		case <-r.watcher.Errors: //nolint:errcheck // whatever the error is, events may have been lost
			eventsLost, settled = true, time.After(settleTime)
		case event := <-r.watcher.Events:
			if r.matters(event) {
				changed[event.Name], settled = true, time.After(settleTime)
			}
		}
	}
}

func (r *recorder) matters(event fsnotify.Event) bool {
	// Windows reports a write to a folder whenever an entry in it changes.
	if event.Op == fsnotify.Chmod || event.Op == fsnotify.Write && r.watched[event.Name] {
		return false
	}
	if r.paths[event.Name] || r.listed[event.Name] {
		return true
	}
	if !r.listed[filepath.Dir(event.Name)] {
		return false
	}
	if filepath.Base(event.Name) == ".gitignore" { // git reads it for the search
		return true
	}
	if !event.Has(fsnotify.Create) {
		return false
	}
	isFolder, _ := r.Tree.IsFolder(event.Name)
	return isFolder || files.IsYAMLOrJSON(event.Name) || r.belongsToApp(event.Name)
}

// belongsToApp reports whether a new file may declare tools of a Functions app.
func (r *recorder) belongsToApp(path string) bool {
	name := filepath.Base(path)
	isApp := func(folder string) bool { return r.apps[folder] }
	return (azure.IsSourceFile(name) || azure.IsProjectFile(name)) && slices.ContainsFunc(files.Upward(path), isApp)
}
