//go:build dev

package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// sample is a listener without mistakes.
type sample struct {
	file  string
	lines []string
	// entries are the indexes of the lines on which a key or a list item starts.
	entries []int
	// tools and findings are those of the text as it is, and the other two those after --unsafe-fixes.
	tools, fixedTools       string
	findings, fixedFindings map[findingID]bool
}

func findDocuments(paths []string) ([]string, error) {
	var files []string
	for _, path := range paths {
		err := filepath.WalkDir(path, func(file string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || entry.Name()[0] == '_' || !slices.Contains([]string{".json", ".yaml"}, filepath.Ext(file)) {
				return err
			}
			info, err := entry.Info()
			if err == nil && info.Size() <= *maxBytes {
				files = append(files, file)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if len(files) == 0 {
		return nil, errors.New("no documents found")
	}
	return files, nil
}

// A large vendor has hundreds of similar documents, which must not decide the result.
const maxPerVendor = 3

var vendorFolder = regexp.MustCompile(`/api/[^/]+/`)

// readSamples leaves out the documents that have no tool.
func readSamples(files []string) []*sample {
	var samples []*sample
	taken := map[string]int{}
	for _, file := range files {
		vendor := vendorFolder.FindString(filepath.ToSlash(file))
		if vendor != "" && taken[vendor] == maxPerVendor {
			continue
		}
		text, err := readListener(file)
		if err != nil || toolsOf(text) == "" {
			continue
		}
		taken[vendor]++
		fixed, _ := fix(text)
		samples = append(samples, &sample{
			file: file, lines: strings.Split(text, "\n"), entries: entryLines(text),
			tools: toolsOf(text), fixedTools: toolsOf(fixed), findings: idsOf(check(text)), fixedFindings: idsOf(check(fixed)),
		})
	}
	return samples
}

func entryLines(text string) []int {
	doc := document.Parse(fileName, []byte(text))
	var lines []int
	document.Walk(doc.Root, func(path document.Path) bool {
		start := path.Last().Key
		if start == nil {
			start = path.Last().Value
		}
		lines = append(lines, doc.Position(start.Offset()).Line-1)
		return true
	})
	return slices.Compact(lines)
}

// readListener returns a document as block YAML, with every operation opted in.
func readListener(file string) (string, error) {
	content, err := os.ReadFile(file)
	if err != nil || *indent == 0 && filepath.Ext(file) == ".yaml" && strings.Contains(string(content), mapper.EnabledKey) {
		return string(content), err
	}
	doc := document.Parse(file, content)
	if doc.Err != nil {
		return "", doc.Err
	}
	operations := map[*document.Node]bool{}
	for _, op := range nswag.Load(doc).Operations() {
		operations[op.Node] = op.Node.Get(mapper.EnabledKey) == nil
	}
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(max(*indent, 2))
	encoder.DefaultSeqIndent()
	if *compact {
		encoder.CompactSeqIndent()
	}
	err = errors.Join(encoder.Encode(withOptIns(doc.Root, operations)), encoder.Close())
	return text.String(), err
}

func withOptIns(n *document.Node, operations map[*document.Node]bool) *yaml.Node {
	if n.Is(document.String) {
		return textNode(n.Text)
	}
	out := &yaml.Node{Kind: yaml.ScalarNode, Value: n.Text}
	if n.Is(document.List) {
		out.Kind = yaml.SequenceNode
	} else if n.Is(document.Map) {
		out.Kind = yaml.MappingNode
	}
	for item := range n.Items() {
		out.Content = append(out.Content, withOptIns(item, operations))
	}
	for key, value := range n.Members() {
		out.Content = append(out.Content, textNode(key.Text), withOptIns(value, operations))
	}
	if operations[n] {
		handler := &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{textNode("name"), textNode("Handler")}}
		out.Content = append(out.Content,
			textNode(mapper.EnabledKey), &yaml.Node{Kind: yaml.ScalarNode, Value: "true"}, textNode(mapper.HandlerKey), handler)
	}
	return out
}

func textNode(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
}

// findingID is the same before and after a mistake, since none adds or removes a line.
type findingID struct {
	rule, cause string
	line        int
}

func idOf(f *lint.Finding) findingID { return findingID{f.Rule.ID, f.Cause, f.At.Start.Line} }

func idsOf(result *lint.Result) map[findingID]bool {
	ids := map[findingID]bool{}
	for _, f := range result.Findings {
		ids[idOf(f)] = true
	}
	return ids
}
