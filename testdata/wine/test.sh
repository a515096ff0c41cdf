#!/bin/sh
# Builds the tests for Windows and runs them under Wine. Wine has no git, so the tests that need it are skipped.
# Usage: test.sh [ARGUMENT OF GO TEST...]
set -eu
cd "$(dirname "$0")/../.."
[ $# -gt 0 ] || set -- ./cmd/internal/...

# Install once, before several test programs start at the same time.
sh testdata/wine/run.sh cmd /c exit

# Wine 8 lacks the call with which Go deletes a test's folder. Go has a switch for the older call, inside its library.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
printf 'package windows\n\nfunc init() { TestDeleteatFallback = true }\n' >"$work/wine.go"
printf '{"Replace": {"%s": "%s"}}\n' "$(go env GOROOT)/src/internal/syscall/windows/wine.go" "$work/wine.go" >"$work/overlay.json"

# One idle program keeps Wine running. A test that restarted it would hand its output to Wine's services, and go test
# would wait for them.
mkfifo "$work/idle"
sh testdata/wine/run.sh cmd <"$work/idle" >/dev/null 2>&1 &
exec 3>"$work/idle"

# Wine 8 reports that it has made a symbolic link, but makes none.
with_links=$(grep -l 'symlink\]' testdata/scripts/*.txtar | sed 's|.*/||; s|\.txtar$||' | paste -s -d '|' -)

GOOS=windows GOARCH=amd64 go test -overlay "$work/overlay.json" -skip "TestScripts/^($with_links)\$" \
	-exec "sh '$PWD/testdata/wine/run.sh'" "$@"
