package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"

	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/watch"
)

// runOnChanges is check --watch.
func (c *checker) runOnChanges(ctx context.Context) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	own := &watch.Outputs{Named: files.Resolve(c.folder, c.output)}
	c.out.Reset(io.MultiWriter(own, c.stdout))
	// The two notes are also what an editor's problem matcher looks for.
	return watch.Loop(ctx, c.disk(), own, func(tree files.Tree) {
		c.note("xmcplint: checking")
		if err := c.run(tree); err != nil && !errors.Is(err, errFailed) {
			c.printError(err)
		}
		c.note("xmcplint: watching for changes")
	})
}
