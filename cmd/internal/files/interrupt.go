package files

import (
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"
)

// catchInterrupts keeps Ctrl-C and the like from ending the program, until stop is called.
func catchInterrupts() (interrupted context.Context, stop func()) {
	signals := []os.Signal{syscall.SIGTERM}
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGHUP} {
		if !signal.Ignored(s) { // as under nohup
			signals = append(signals, s)
		}
	}
	return signal.NotifyContext(context.Background(), signals...)
}

// interruptibleWriter fails after an interrupt, so that the rest of a large file is not written for nothing.
type interruptibleWriter struct {
	writer      io.Writer
	interrupted context.Context
}

func (w interruptibleWriter) Write(content []byte) (int, error) {
	if w.interrupted.Err() != nil {
		return 0, errInterrupted
	}
	return w.writer.Write(content)
}
