package azure

import (
	"slices"
	"strings"
	"unicode"

	"xmcplint/mapper"
	"xmcplint/mapper/azure/internal/source"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// This file finds the reasons why an app serves no tools at all.

func (r *reader) unsupportedRuntimes() []*mapper.Reason {
	var reasons []*mapper.Reason
	switch r.runtime {
	case "powershell", "go", "golang":
		cause := "the MCP extension doesn't support the runtime " + wording.Quote(r.runtime)
		reasons = append(reasons, newReason(UnsupportedRuntime, mapper.Drop, Problem{At: r.runtimeAt, Key: r.runtime, Cause: cause}))
	case "dotnet":
		reasons = append(reasons, inProcess(r.runtimeAt, `the runtime "dotnet"`))
	}
	if sdk := r.library(dotNetInProcess); sdk.exists() && r.dotNetProject != nil {
		reasons = append(reasons, inProcess(sdk.at, dotNetInProcess))
	}
	return reasons
}

func inProcess(at document.Span, sign string) *mapper.Reason {
	cause := sign + " means the in-process model, and the MCP extension needs the isolated worker model"
	return newReason(UnsupportedRuntime, mapper.Drop, Problem{At: at, Key: "in-process", Cause: cause})
}

// minimum is the first version of a library that some feature works with.
type minimum struct{ library, version string }

// A generic trigger, and a Java annotation of the app's own, work with any version.
var styleMinimums = []struct {
	style source.Style
	minimum
}{
	{source.PythonTypeHints, minimum{pythonLibrary, "1.25.0"}},
	{source.PythonTrigger, minimum{pythonLibrary, "1.24.0"}},
	{source.NodeArg, minimum{nodeLibrary, "4.8.2"}},
	{source.NodeTool, minimum{nodeLibrary, "4.8.0"}},
	{source.JavaAnnotation, minimum{javaLibrary, "3.2.2"}},
	{source.JavaAnnotation, minimum{mavenPlugin, "1.40.0"}},
}

var dotNetMinimums = map[source.DotNetExtension][]minimum{
	source.EarlyPreview: {{dotNetWorker, "2.0.0"}},
	source.LastPreview:  {{dotNetWorker, "2.0.0"}},
	source.FirstRelease: {{dotNetWorker, "2.1.0"}, {dotNetWorkerSDK, "2.0.2"}, {dotNetProjectSDK, "1.0.0"}},
	source.Current:      {{dotNetWorker, "2.51.0"}, {dotNetWorkerSDK, "2.0.2"}, {dotNetProjectSDK, "1.0.0"}},
}

func (r *reader) oldLibraries(declared declarations) []*mapper.Reason {
	var reasons []*mapper.Reason
	reported := map[string]bool{}
	need := func(least minimum, feature string) {
		if l := r.library(least.library); l.isBelow(least.version) && !reported[least.library] {
			reported[least.library] = true
			reasons = append(reasons, newReason(OldLibrary, mapper.Drop, Problem{
				At: l.at, Key: least.library, Help: "upgrade " + least.library + " to " + least.version + " or later",
				Cause: feature + " needs " + least.library + " " + least.version + " or later, but the app has " + wording.Quote(l.written),
			}))
		}
	}
	for _, m := range styleMinimums {
		// The unpublished previews of the Node library had mcpTool under older version numbers.
		if declared.Styles[m.style] && (m.library != nodeLibrary || r.nodeLibrary().Preview.Source == nil) {
			need(m.minimum, string(m.style))
		}
	}
	if extension := r.library(dotNetExtension); extension.exists() {
		needs := dotNetMinimums[r.dotNetExtension()]
		if strings.IndexFunc(extension.written, unicode.IsDigit) != 0 { // it may be any version
			needs = dotNetMinimums[source.EarlyPreview]
		}
		for _, least := range needs {
			need(least, strings.TrimSpace("the MCP extension "+extension.written))
		}
	}
	return reasons
}

func (r *reader) nodeLibrary() source.NodeLibrary {
	l := r.library(nodeLibrary)
	if l.isBelow("4.8.0") && strings.Contains(l.written, "-") {
		return source.NodeLibrary{IsBelow: l.isBelow, Preview: l.at}
	}
	return source.NodeLibrary{IsBelow: l.isBelow}
}

func (r *reader) dotNetExtension() source.DotNetExtension {
	switch l := r.library(dotNetExtension); {
	case strings.Contains(l.written, "1.0.0-preview.7"),
		strings.HasPrefix(l.written, "1.0.0-preview") && strings.HasSuffix(l.written, "*"):
		return source.LastPreview
	case strings.Contains(l.written, "1.0.0-") && !strings.HasSuffix(l.written, "*"):
		return source.EarlyPreview
	case l.isBelow("1.1.0"):
		return source.FirstRelease
	}
	return source.Current
}

// The first version of each bundle that has the MCP extension.
var bundles = map[string]string{
	"microsoft.azure.functions.extensionbundle":         "4.29.0",
	"microsoft.azure.functions.extensionbundle.preview": "4.31.0",
}

func (r *reader) missingExtension(declared declarations) []*mapper.Reason {
	bundle := r.Host.Root.Folded("extensionBundle")
	if bundle.IsNull() {
		isDotNet := declared.isDotNet || r.dotNetProject != nil || strings.HasPrefix(r.runtime, "dotnet")
		isInstalled := r.library(hostExtension).exists() || slices.Contains(r.files.List(r.name("bin")), "extensions.json")
		if isDotNet || isInstalled || r.Host.Err != nil {
			return nil
		}
		const cause = "host.json has no extensionBundle, and no extensions.csproj refers to the MCP extension"
		return []*mapper.Reason{newReason(MissingExtension, mapper.Drop, Problem{At: r.At, Key: "no-bundle", Cause: cause})}
	}
	version, first := bundle.FoldedMember("version"), bundles[strings.ToLower(bundle.Folded("id").Scalar())]
	if interval, ok := fromInterval(version.Value.Scalar()); ok && first != "" && staysBelow(interval, first) {
		cause := "no bundle in " + wording.Quote(version.Value.Text) + " has the MCP extension, which was added in " + first
		problem := Problem{At: r.Host.MemberSpan(version), Key: "old-bundle", Cause: cause}
		return []*mapper.Reason{newReason(MissingExtension, mapper.Drop, problem)}
	}
	return nil
}
