package azure

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"xmcplint/mapper/document"
	"xmcplint/mapper/lazy"
)

// Route is where the MCP extension serves Streamable HTTP.
const Route = "/runtime/webhooks/mcp"

var clientFiles = []string{"mcp.json", ".mcp.json", ".vscode/mcp.json", ".cursor/mcp.json"}

// IsClientFile reports whether a file of this name is an MCP client's config.
func IsClientFile(name string) bool { return slices.Contains(clientFiles, name) }

// ClientEntry is one server in a client's config. It doesn't hold the text of any key.
type ClientEntry struct {
	Name string
	// HeaderKey is the x-functions-key header, and QueryKey is ?code= in the URL.
	HeaderKey, QueryKey Key
	// SignsIn is set if the entry has an Authorization header or OAuth settings.
	SignsIn bool

	// IsForApp is set if the URL seems to be that of the app. The fields below are set only then.
	IsForApp bool
	URLAt    document.Span
	// Route is the URL's path in lower case, without a slash at its end.
	Route   string
	IsLocal bool
	// SharedWithAnonymousApp is set if the entry may just as well be for another app, which needs no key.
	SharedWithAnonymousApp bool
}

// Key is a function key in a client's config.
type Key struct {
	Form KeyForm
	At   document.Span
}

// KeyForm is how a key is given.
type KeyForm uint8

// The forms of a key.
const (
	NoKey KeyForm = iota
	// PlaceholderKey is a variable such as ${input:key}, or words such as YOUR_KEY.
	PlaceholderKey
	PlainTextKey
)

func keyForm(key string) KeyForm {
	key = strings.ToLower(strings.TrimSpace(key))
	words := strings.FieldsFunc(key, func(c rune) bool { return c == '-' || c == '_' })
	startsLikePlaceholder := strings.HasPrefix(key, "your") || strings.HasPrefix(key, "replace") ||
		strings.HasPrefix(key, "xxxx")
	isProse := strings.ContainsAny(key, " …[") || strings.Contains(key, "...") ||
		slices.Contains(words, "key") && !strings.ContainsAny(key, "0123456789")
	switch {
	case key == "":
		return NoKey
	case IsPlaceholder(key) || startsLikePlaceholder || isProse:
		return PlaceholderKey
	}
	return PlainTextKey
}

// These are not net/url, because the hosts are often placeholders such as ${input:name}.
var (
	address   = lazy.Regexp(`(?i)^https?://([^/?]*)([^?#]*)(?:\?(?:[^#]*&)?code=([^&#]*))?`)
	localHost = lazy.Regexp(`(?i)^(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])(?::(.*))?$`)
)

func (r *reader) readClients(folders []string) {
	for _, folder := range folders {
		hasAnonymousApp := sync.OnceValue(func() bool { return folder != r.Folder && r.hasAnonymousApp(folder, maxAppDepth) })
		for _, file := range clientFiles {
			doc := r.readJSON(path.Join(folder, file))
			if doc == nil {
				continue
			}
			for name, server := range cmp.Or(doc.Root.Folded("servers"), doc.Root.Folded("mcpServers")).Members() {
				r.Clients = append(r.Clients, r.clientEntry(doc, name.Text, server, hasAnonymousApp))
			}
		}
	}
}

func (r *reader) clientEntry(doc *document.Document, name string, server *document.Node,
	hasAnonymousApp func() bool) ClientEntry {
	entry := ClientEntry{Name: name, SignsIn: cmp.Or(server.Folded("headers", "Authorization"), server.Folded("oauth")) != nil}
	if header := server.Folded("headers").FoldedMember("x-functions-key"); header.Key != nil {
		entry.HeaderKey = Key{keyForm(header.Value.Scalar()), doc.Span(header.Key)}
	}
	url := server.FoldedMember("url")
	// A bridge such as mcp-remote takes the header and the URL as arguments.
	for argument := range server.Folded("args").Items() {
		if header, value, _ := strings.Cut(argument.Scalar(), ":"); strings.EqualFold(header, "x-functions-key") {
			entry.HeaderKey = Key{keyForm(value), doc.Span(argument)}
		} else if url.Key == nil && address().MatchString(argument.Scalar()) {
			url = document.Member{Key: argument, Value: argument}
		}
	}
	parts := address().FindStringSubmatch(url.Value.Scalar())
	if parts == nil {
		return entry
	}
	host, route, queryKey := strings.ToLower(parts[1]), strings.ToLower(strings.TrimSuffix(parts[2], "/")), keyForm(parts[3])
	local, hasKey := localHost().FindStringSubmatch(host), entry.HeaderKey.Form != NoKey || queryKey != NoKey
	// Other servers are in the same file, and App Service has the same domain.
	isNamedAfterApp := strings.HasPrefix(host, strings.ToLower(path.Base(r.Folder))+".")
	isHostedApp := strings.HasSuffix(host, ".azurewebsites.net") &&
		(hasKey || isNamedAfterApp || strings.Contains(strings.ToLower(name)+host, "func"))
	entry.IsForApp = isHostedApp || strings.HasPrefix(route, "/runtime/webhooks") || local != nil && local[1] == r.localPort()
	if entry.IsForApp {
		entry.URLAt, entry.Route, entry.IsLocal = doc.Span(url.Key), route, local != nil
		entry.QueryKey = Key{queryKey, entry.URLAt}
		entry.SharedWithAnonymousApp = !hasKey && !entry.IsLocal && !isNamedAfterApp && hasAnonymousApp()
	}
	return entry
}

// How far below a client's config the other apps that it may serve are looked for.
const maxAppDepth = 4

func (r *reader) hasAnonymousApp(folder string, depth int) bool {
	entries := r.files.List(folder)
	if slices.Contains(entries, "host.json") {
		if host := r.parseJSON(path.Join(folder, "host.json")); host != nil {
			levels := authorizationLevels(host, r.parseJSON(path.Join(folder, "local.settings.json")))
			return slices.ContainsFunc(levels, AuthorizationLevel.IsAnonymous)
		}
	}
	return depth > 0 && slices.ContainsFunc(entries, func(entry string) bool {
		return mayHoldSource(entry) && r.hasAnonymousApp(path.Join(folder, entry), depth-1)
	})
}
