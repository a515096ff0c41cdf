package config

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
	"xmcplint/lint/contract"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
	"xmcplint/rules"
)

// parser reports every mistake in a config at once, each at its place.
type parser struct {
	*Config
	doc      *document.Document
	mistakes []error
}

func parse(configPath string, doc *document.Document) (*Config, error) {
	p := parser{Config: &Config{Path: configPath, Severities: map[string]lint.Severity{}}, doc: doc}
	if doc.Err != nil && doc.Err.Cause != document.Empty {
		return p.Config, fmt.Errorf("%w; %s", doc.Err, doc.Err.Help)
	}
	for _, duplicate := range doc.Duplicates {
		p.mistake(duplicate.Kept.Key, "the key %s appears twice", wording.Quote(duplicate.Kept.Key.Text))
	}
	if doc.SecondDocument.Source != nil {
		p.mistakeAt(doc.SecondDocument, "the config must be a single YAML document")
	}
	root := p.fields(doc.Root, "the config",
		"listeners", "apps", "exclude", "handlers", "clients", "rules", "ignore", "accept")
	for _, entry := range p.list(root, "listeners") {
		p.listener(entry)
	}
	for _, entry := range p.list(root, "apps") {
		p.Apps = append(p.Apps, p.path(entry, "an app"))
	}
	for _, entry := range p.list(root, "exclude") {
		p.Exclude = append(p.Exclude, p.pattern(entry))
	}
	for _, entry := range p.list(root, "handlers") {
		p.Handlers = append(p.Handlers, p.text(entry, "a handler"))
	}
	if root.Get("clients").Is(document.List) {
		p.Clients = []string{}
	}
	for _, entry := range p.list(root, "clients") {
		p.Clients = append(p.Clients, p.oneOf(entry, "client", rules.Clients()))
	}
	p.severities(root.Get("rules"))
	for _, entry := range p.list(root, "ignore") {
		p.ignore(entry)
	}
	for _, entry := range p.list(root, "accept") {
		p.accept(entry)
	}
	return p.Config, errors.Join(p.mistakes...)
}

func (p *parser) mistake(n *document.Node, format string, args ...any) {
	p.mistakeAt(p.doc.Span(n), fmt.Sprintf(format, args...))
}

func (p *parser) mistakeAt(at document.Span, message string) {
	p.mistakes = append(p.mistakes, &document.Mistake{At: at, Message: message})
}

// fields returns n if it is a map, and reports its unknown keys.
func (p *parser) fields(n *document.Node, what string, known ...string) *document.Node {
	if !n.IsNull() && !n.Is(document.Map) {
		p.mistake(n, "%s must be a map with the keys %s", what, strings.Join(known, ", "))
	}
	for key := range n.Members() {
		if !slices.Contains(known, key.Text) {
			p.mistake(key, "unknown key %s%s", wording.Quote(key.Text), wording.HintOrChoices(key.Text, known))
		}
	}
	return n
}

func (p *parser) list(parent *document.Node, key string) []*document.Node {
	n := parent.Get(key)
	if !n.IsNull() && !n.Is(document.List) {
		p.mistake(n, "%s must be a list", key)
	}
	return slices.Collect(n.Items())
}

func (p *parser) text(n *document.Node, what string) string {
	if n != nil && strings.TrimSpace(n.Scalar()) == "" {
		p.mistake(n, "%s must be text that isn't empty", what)
	}
	return n.Scalar()
}

func (p *parser) oneOf(n *document.Node, what string, known []string) string {
	name := p.text(n, "a "+what)
	if name != "" && !slices.Contains(known, name) {
		p.mistake(n, "unknown %s %s%s", what, wording.Quote(name), wording.HintOrChoices(name, known))
	}
	return name
}

// slashed reads a backslash as a slash on every system, so that a config written on Windows works in CI.
func (p *parser) slashed(n *document.Node, what string) string {
	text := p.text(n, what)
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' }) {
		p.mistake(n, "in double quotes a backslash starts an escape: write the path with /")
	}
	return path.Clean(strings.ReplaceAll(text, `\`, "/"))
}

func (p *parser) path(n *document.Node, what string) string {
	return files.Resolve(p.Folder(), filepath.FromSlash(p.slashed(n, what)))
}

func (p *parser) pattern(n *document.Node) string {
	pattern := p.slashed(n, "a pattern")
	if !doublestar.ValidatePattern(pattern) {
		p.mistake(n, "%s is not a valid pattern", wording.Quote(pattern))
	}
	return pattern
}

func (p *parser) listener(entry *document.Node) {
	file := entry
	if !entry.IsScalar() {
		file = p.fields(entry, "a listener", "file", "slug", "version", "bundle", "overlay", "output").Get("file")
	}
	if file == nil {
		p.mistake(entry, "a listener needs a file")
		return
	}
	listener := Listener{
		Path:    p.path(file, "a listener's file"),
		Slug:    p.text(entry.Get("slug"), "a slug"),
		Version: p.text(entry.Get("version"), "a version"),
		Bundle:  p.flag(entry.Get("bundle"), "bundle"),
		Overlay: p.bundlePath(entry, "overlay"),
		Output:  p.bundlePath(entry, "output"),
	}
	listener.Bundle = listener.Bundle || listener.Overlay != "" || listener.Output != ""
	p.Listeners = append(p.Listeners, listener)
}

// bundlePath reads an optional path that only a bundled listener can have.
func (p *parser) bundlePath(entry *document.Node, key string) string {
	if entry.Get(key) == nil {
		return ""
	}
	if bundle := entry.Get("bundle"); strings.EqualFold(bundle.Scalar(), "false") {
		p.mistake(bundle, "a listener with an %s is always bundled; remove bundle: false", key)
	}
	return p.path(entry.Get(key), "a listener's "+key)
}

func (p *parser) flag(n *document.Node, key string) bool {
	value := strings.ToLower(n.Scalar())
	if n != nil && value != "true" && value != "false" {
		p.mistake(n, "%s must be true or false", key)
	}
	return value == "true"
}

func (p *parser) accept(entry *document.Node) {
	p.fields(entry, "an accept entry", "tool", "kind", "reason")
	p.require(entry, "an accept entry", "tool", "reason")
	tool := entry.Get("tool").Scalar()
	if _, err := path.Match(tool, ""); err != nil {
		p.mistake(entry.Get("tool"), "%s is not a valid pattern", wording.Quote(tool))
	}
	// Wrapping a reason differently must not make an expired entry count again.
	reason := strings.Join(strings.Fields(entry.Get("reason").Scalar()), " ")
	kind := p.oneOf(entry.Get("kind"), "kind", contract.BreakingKinds())
	p.Accepts = append(p.Accepts, contract.Acceptance{Tool: tool, Kind: contract.Kind(kind), Reason: reason})
}

func (p *parser) require(entry *document.Node, what string, keys ...string) {
	for _, key := range keys {
		if value := entry.Get(key); value.IsNull() || strings.TrimSpace(value.Scalar()) == "" {
			p.mistake(entry, "%s needs a %s", what, key)
		}
	}
}

func (p *parser) severities(n *document.Node) {
	if !n.IsNull() && !n.Is(document.Map) {
		p.mistake(n, "rules must be a map from rule ids to error, warning, info or off")
	}
	for key, value := range n.Members() {
		id := p.oneOf(key, "rule", rules.IDs())
		if severity, err := lint.ParseSeverity(value.Scalar()); err != nil {
			p.mistake(value, "%v", err)
		} else {
			p.Severities[id] = severity
		}
	}
}

func (p *parser) ignore(entry *document.Node) {
	p.fields(entry, "an ignore", "rule", "file", "operation", "reason")
	if entry.Get("rule") == nil {
		p.mistake(entry, "an ignore needs a rule")
	}
	p.require(entry, "an ignore", "reason")
	ignore := Ignore{
		Rule:      p.oneOf(entry.Get("rule"), "rule", rules.IDs()),
		Operation: p.text(entry.Get("operation"), "an operation"),
		At:        p.doc.Span(entry),
	}
	if rule := entry.Member("rule"); rule.Key != nil {
		ignore.At = p.doc.MemberSpan(rule)
	}
	if file := entry.Get("file"); file != nil {
		ignore.File = p.pattern(file)
	}
	p.Ignores = append(p.Ignores, ignore)
}
