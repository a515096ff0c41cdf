package lint

// Guard runs work on a file or app that a caller does before [Run]. If that panics, it returns a failure with a [Crash].
func Guard(file string, do func()) *Failure { return guard(file, nil, do) }
