package cli

import (
	"fmt"
	"regexp"
	"strings"

	"xmcplint/lint/contract"
	"xmcplint/lint/report"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// snapshotOutput returns nil without --save.
func (v *verifier) snapshotOutput() (*outputFile, error) {
	if v.save == "" {
		return nil, nil
	}
	inputs := append(v.workspace.Inputs(), v.source.inputs()...)
	if v.expect != "" {
		inputs = append(inputs, pathOfInput(v.expect))
	}
	if name, isFile := strings.CutPrefix(v.arguments, "@"); isFile {
		inputs = append(inputs, pathOfInput(name))
	}
	return v.newOutput(v.save, outputKind{"snapshot", isSnapshot}, inputs...)
}

// pathOfInput gives standard input a path, since it can be redirected from the file that is about to be replaced.
func pathOfInput(name string) string {
	if name == "-" {
		return "/dev/stdin"
	}
	return name
}

// isSnapshot is false for a saved reply, which has no formatVersion.
func isSnapshot(text string) bool {
	return regexp.MustCompile(`\A\s*\{\s*"formatVersion":\s*\d+,\s*"tools":`).MatchString(text)
}

// saveServed saves nothing if a credential would be in the file. To redact an ordinary word would change the tools.
func (v *verifier) saveServed(snapshot *outputFile, served []*mapper.Tool) error {
	for _, tool := range served {
		if v.secrets.RemainIn(tool.Name + "\n" + tool.Description + "\n" + tool.Input.Node.JSON()) {
			return fmt.Errorf("%s was not saved, because the server's list contains your credential, and it is too short "+
				"to tell from an ordinary word; use a longer credential", snapshot.name)
		}
	}
	return snapshot.write(func(w report.Writer) { writeServed(w, served) })
}

// writeServed leaves out the indentation if it would make the snapshot too large to read again.
// It can be hundreds of times the size of a deeply nested reply.
func writeServed(w report.Writer, served []*mapper.Tool) {
	const maxIndentBytes, schemaLevel = 32 << 20, 3
	indentBytes := 0
	for _, tool := range served {
		document.Walk(tool.Input.Node, func(path document.Path) bool {
			lines := 1 + min(path.Last().Value.Len(), 1) // a closing bracket has its own line
			indentBytes += lines * 2 * (schemaLevel + len(path))
			return true
		})
	}
	snapshot := contract.ListOfServed(served).Snapshot()
	if indentBytes > maxIndentBytes {
		report.CompactJSON(w, snapshot)
	} else {
		report.JSON(w, snapshot)
	}
}
