package lint

import (
	"fmt"
	"runtime"
	"strings"
)

// Failure is a file that could not be checked, or not completely.
type Failure struct {
	// File is "" for a rule about the whole project.
	File string
	// Err is what [File.Read] returned, or a [*Crash].
	Err error
}

func (f *Failure) Error() string {
	if f.File == "" {
		return f.Err.Error()
	}
	return f.File + ": " + f.Err.Error()
}

func (f *Failure) Unwrap() error { return f.Err }

// Crash is a panic in xmcplint's own code.
type Crash struct {
	// Rule is nil if it happened while reading, mapping or fixing.
	Rule  *Rule
	Value any
	// Where is the function and line that panicked.
	Where string
}

func (c *Crash) Error() string {
	what := "it was not checked"
	if c.Rule != nil {
		what = "the rule " + c.Rule.ID + " was not checked"
	}
	return fmt.Sprintf("%s because of a bug in xmcplint; please report it (%v in %s)", what, c.Value, c.Where)
}

// Guard runs some work on a file or app. If that panics, it returns a failure with a [Crash]. The rule may be nil.
func Guard(file string, rule *Rule, do func()) (failure *Failure) {
	defer func() {
		if value := recover(); value != nil {
			failure = &Failure{file, &Crash{rule, value, panicSite()}}
		}
	}()
	do()
	return nil
}

// panicSite returns the innermost frame outside the runtime. A deferred function must call it directly.
func panicSite() string {
	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for {
		frame, more := frames.Next()
		if !more || !strings.HasPrefix(frame.Function, "runtime.") {
			return fmt.Sprintf("%s:%d", frame.Function, frame.Line)
		}
	}
}
