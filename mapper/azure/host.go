package azure

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/mapper/azure/internal/binding"
	"xmcplint/mapper/document"
)

// AuthorizationLevel is one setting of webhookAuthorizationLevel.
type AuthorizationLevel struct {
	Value string
	At    document.Span
}

// IsAnonymous reports whether the level turns off the check of the key.
func (l AuthorizationLevel) IsAnonymous() bool { return strings.EqualFold(l.Value, "Anonymous") }

// IsPlaceholder reports whether a program or the reader is meant to fill in a value.
func IsPlaceholder(value string) bool {
	return strings.ContainsAny(value, "${<") || strings.HasPrefix(value, "%") && strings.HasSuffix(value, "%")
}

// readHost reads host.json and local.settings.json. It reports false if there is no host.json.
func (r *reader) readHost() bool {
	r.Host = r.readJSON(r.name("host.json"))
	if r.Host == nil {
		return false
	}
	r.At, r.settings = r.Host.Range(0, 0), r.readJSON(r.name("local.settings.json"))
	if runtime := setting(r.settings, "FUNCTIONS_WORKER_RUNTIME"); runtime.Key != nil {
		r.runtime, r.runtimeAt = strings.ToLower(runtime.Value.Scalar()), r.settings.MemberSpan(runtime)
	}
	r.AuthorizationLevels = authorizationLevels(r.Host, r.settings)
	r.signsOfMCP = r.Host.Root.Folded("extensions", "mcp") != nil || len(r.AuthorizationLevels) > 0 ||
		r.Host.Err != nil && strings.Contains(strings.ToLower(r.Host.Text), `"mcp"`)
	return true
}

// doubtUnlisted doubts the functions that "functions" in host.json leaves out, unless the hosted app replaces that list.
func (r *reader) doubtUnlisted(triggers []*binding.Trigger) {
	list, isListed := r.Host.Root.FoldedMember("functions"), map[string]bool{}
	for name := range list.Value.Items() {
		isListed[strings.ToLower(name.Text)] = true
	}
	for _, trigger := range triggers {
		if len(isListed) > 0 && !isListed[strings.ToLower(trigger.Function)] {
			trigger.AddDoubt(binding.Conditional, r.Host.MemberSpan(list))
		}
	}
}

// setting returns an app setting. The parts of its name may be separated by __ or by a colon.
func setting(settings *document.Document, name string) document.Member {
	if settings != nil {
		for key, value := range settings.Root.Folded("Values").Members() {
			if strings.EqualFold(strings.ReplaceAll(key.Text, ":", "__"), name) {
				return document.Member{Key: key, Value: value}
			}
		}
	}
	return document.Member{}
}

func authorizationLevels(host, settings *document.Document) []AuthorizationLevel {
	var levels []AuthorizationLevel
	add := func(doc *document.Document, level document.Member) {
		if !level.Value.IsNull() {
			levels = append(levels, AuthorizationLevel{strings.TrimSpace(level.Value.Scalar()), doc.MemberSpan(level)})
		}
	}
	add(host, host.Root.Folded("extensions", "mcp", "system").FoldedMember("webhookAuthorizationLevel"))
	add(settings, setting(settings, "AzureFunctionsJobHost__extensions__mcp__system__webhookAuthorizationLevel"))
	return levels
}

// IsAnonymous reports whether a file of the app turns off the check of the key.
func (a *App) IsAnonymous() bool {
	return slices.ContainsFunc(a.AuthorizationLevels, AuthorizationLevel.IsAnonymous)
}

func (r *reader) localPort() string {
	const defaultPort = "7071"
	if r.settings == nil {
		return defaultPort
	}
	return cmp.Or(r.settings.Root.Folded("Host", "LocalHttpPort").Scalar(), defaultPort)
}
