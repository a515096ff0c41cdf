package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/git"
	"xmcplint/cmd/internal/live"
	"xmcplint/mapper"
)

// toolSource is where a command reads served tools from: a server or a saved reply.
// Call [app.newToolSource], then open, then poll.
type toolSource struct {
	app           *app
	wait, timeout time.Duration

	// name is the file, or the URL without credentials.
	name string
	// endpoint is nil for a saved reply.
	endpoint *live.Endpoint
	// reader is the endpoint's, if there is one.
	reader *live.Reader
}

// The gateway's reload interval, and a margin.
const defaultWait = 300*time.Second + time.Minute

const toolSourceHelp = `A URL that ends in /tools is read as the gateway's list, and any other URL as an MCP
Streamable HTTP endpoint. A file is a saved reply of either, as JSON or server-sent events.
Credentials come from XMCPLINT_TOKEN (a bearer token) and XMCPLINT_FUNCTIONS_KEY.`

// newToolSource adds --wait and --timeout to a command. The help of --wait reads "poll until GOAL".
func (a *app) newToolSource(cmd *cobra.Command, goal string) *toolSource {
	s := &toolSource{app: a}
	flags := cmd.Flags()
	flags.DurationVar(&s.wait, "wait", 0, "poll until "+goal+", for at most this `duration`")
	flags.Lookup("wait").NoOptDefVal = defaultWait.String()
	flags.DurationVar(&s.timeout, "timeout", 30*time.Second, "how long one list, or one call, may take")
	return s
}

// open takes the command's arguments, of which the first is the URL or file. It makes no connection.
// From here on, credentials are removed from the app's notes and errors.
func (s *toolSource) open(args []string) (err error) {
	options := live.Options{
		Token:        strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(os.Getenv("XMCPLINT_TOKEN")), "Bearer ")),
		FunctionsKey: strings.TrimSpace(os.Getenv("XMCPLINT_FUNCTIONS_KEY")),
		Timeout:      s.timeout, Version: currentVersion(),
	}
	s.name, s.app.secrets = args[0], options.Secrets()
	s.reader = &live.Reader{Secrets: s.app.secrets}
	for _, argument := range args {
		if _, err := time.ParseDuration(argument); err == nil && s.wait == defaultWait {
			return fmt.Errorf("write --wait=%s, with the equals sign", argument)
		}
	}
	isURL := live.IsURL(s.name)
	switch {
	case s.wait < 0 || s.timeout <= 0:
		return errors.New("--wait and --timeout must be positive")
	case !isURL && strings.Contains(s.name, "?"):
		return errors.New("a URL must start with http:// or https://")
	case !isURL && s.wait > 0:
		return errors.New("--wait needs a URL, not a saved reply")
	case !isURL:
		return nil
	}
	s.endpoint, err = live.NewEndpoint(s.name, options)
	if err != nil {
		return err
	}
	s.name, s.reader, s.app.secrets = s.endpoint.String(), &s.endpoint.Reader, s.endpoint.Secrets
	return nil
}

// String names the source in a message.
func (s *toolSource) String() string {
	if s.name == "-" {
		return "standard input"
	}
	return s.name
}

// inputs returns the file that the reply is read from, if any, for [app.newOutput].
func (s *toolSource) inputs() []string {
	if s.endpoint != nil {
		return nil
	}
	return []string{pathOfInput(s.name)}
}

// expect keeps the user's own text in these tools from being taken for an encoded credential.
func (s *toolSource) expect(tools []*mapper.Tool) {
	s.app.secrets = s.app.secrets.Allowing(tools)
	s.reader.Secrets = s.app.secrets
}

// fetch returns the tools with the credentials removed.
func (s *toolSource) fetch(ctx context.Context) ([]*mapper.Tool, error) {
	if s.endpoint != nil {
		return s.endpoint.Server().Tools(ctx)
	}
	content, err := s.app.readFile(s.name)
	if err != nil {
		return nil, err
	}
	return s.reader.ReadSaved(s.String(), content)
}

// poll fetches the list once. With --wait it fetches again until check is done, also while the server is down.
// When the time is up it returns the last list without an error. The progress is shown on a terminal.
func (s *toolSource) poll(
	ctx context.Context, check func(served []*mapper.Tool) (progress string, done bool),
) ([]*mapper.Tool, error) {
	const clearLine = "\r\x1b[K"
	deadline, showsProgress := time.Now().Add(s.wait), s.wait > 0 && isTerminal(s.app.stderr)
	if showsProgress {
		defer fmt.Fprint(s.app.stderr, clearLine)
	}
	for pause := 500 * time.Millisecond; ; pause = min(pause*3/2, 10*time.Second) {
		served, err := s.fetch(ctx)
		progress, done := "the server is not answering", !live.IsTemporary(err)
		if err == nil {
			progress, done = check(served)
		}
		left := time.Until(deadline)
		if done || left <= 0 {
			return served, err
		}
		if showsProgress {
			fmt.Fprintf(s.app.stderr, clearLine+"waiting for the reload: %s, %s left", progress, left.Round(time.Second))
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(min(pause, left)):
		}
	}
}

func (a *app) readFile(name string) (content []byte, err error) {
	if name == "-" {
		content, err = files.ReadAll(a.stdin)
	} else {
		content, err = git.Disk().Read(files.Absolute(a.folder, name))
	}
	if err != nil {
		return nil, files.Describe(name, err)
	}
	return content, nil
}
