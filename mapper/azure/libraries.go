package azure

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/lazy"
)

// The libraries whose versions matter.
const (
	nodeLibrary       = "@azure/functions"
	pythonLibrary     = "azure-functions"
	javaLibrary       = "azure-functions-java-library"
	mavenPlugin       = "azure-functions-maven-plugin"
	dotNetExtension   = "Microsoft.Azure.Functions.Worker.Extensions.Mcp"
	dotNetWorker      = "Microsoft.Azure.Functions.Worker"
	dotNetWorkerSDK   = "Microsoft.Azure.Functions.Worker.Sdk"
	dotNetProjectSDK  = "Azure.Functions.Sdk"
	dotNetInProcess   = "Microsoft.NET.Sdk.Functions"
	hostExtension     = "Microsoft.Azure.Functions.Extensions.Mcp"
	extensionsProject = "extensions.csproj"
)

// library is a dependency of the app.
type library struct {
	name string
	// written is its version or range as the file has it, and versions is the same in npm's syntax.
	written, versions string
	at                document.Span
}

// library returns the dependency of that name. If there is none, its place is the zero Span and it may have any version.
func (r *reader) library(name string) library {
	i := slices.IndexFunc(r.libraries, func(l library) bool { return strings.EqualFold(l.name, name) })
	if i < 0 {
		return library{}
	}
	return r.libraries[i]
}

func (l library) exists() bool { return l.at.Source != nil }

func (l library) isBelow(minimum string) bool { return staysBelow(l.versions, minimum) }

func (r *reader) readLibraries(parents []string) {
	for _, entry := range r.files.List(r.Folder) {
		switch extension := path.Ext(entry); {
		case entry == "package.json":
			r.readPackageJSON()
		case entry == "requirements.txt":
			r.readRequirements(r.readText(r.name(entry)))
		case entry == "pom.xml":
			r.readPOM(readXML(r.readText(r.name(entry))))
		case extension == ".csproj" || extension == ".fsproj":
			r.readDotNetProject(entry, parents)
		}
	}
	r.signsOfMCP = r.signsOfMCP || slices.ContainsFunc(r.libraries, func(l library) bool {
		return l.name == "azure-functions-java-mcp" || strings.Contains(strings.ToLower(l.name), ".extensions.mcp")
	})
}

func (r *reader) readPackageJSON() {
	r.packageJSON = r.readJSON(r.name("package.json"))
	if r.packageJSON == nil {
		return
	}
	root := r.packageJSON.Root
	dependency := cmp.Or(root.Get("dependencies").Member(nodeLibrary), root.Get("devDependencies").Member(nodeLibrary))
	if dependency.Key != nil {
		versions := dependency.Value.Scalar()
		wanted := library{nodeLibrary, versions, versions, r.packageJSON.MemberSpan(dependency)}
		r.libraries = append(r.libraries, r.locked(wanted))
	}
}

// In each of the lock files, the version follows the package's name on one of the next two lines.
var lockedVersion = lazy.Regexp(`^["'@].*\n(?:.*specifier:.*\n)?\s*"?version"?:? "?(\d[\w.-]*)`)

// locked returns the version that a lock file has for a range. Without one, npm installs the newest in the range.
func (r *reader) locked(wanted library) library {
	const longestEntry = 500
	for _, name := range []string{"package-lock.json", "yarn.lock", "pnpm-lock.yaml"} {
		lock := r.readText(r.name(name))
		if lock == nil {
			continue
		}
		for _, rest, found := strings.Cut(lock.Text, wanted.name); found; _, rest, found = strings.Cut(rest, wanted.name) {
			match := lockedVersion().FindStringSubmatchIndex(rest[:min(len(rest), longestEntry)])
			if match != nil && allows(wanted.versions, rest[match[2]:match[3]]) {
				version, offset := rest[match[2]:match[3]], len(lock.Text)-len(rest)
				return library{wanted.name, version, version, lock.Range(offset+match[2], offset+match[3])}
			}
		}
	}
	return wanted
}

var requirement = lazy.Regexp(`(?im)^[ \t]*(azure[-_.]functions(?:\[[^\]]*\])?[ \t]*([=<>~!][^#;\\\r\n]*))`)

func (r *reader) readRequirements(source *document.Source) {
	if source == nil {
		return
	}
	if match := requirement().FindStringSubmatchIndex(source.Text); match != nil {
		specifier := strings.TrimSpace(source.Text[match[4]:match[5]])
		at := source.Range(match[2], match[4]+len(specifier))
		r.libraries = append(r.libraries, library{pythonLibrary, specifier, fromPython(specifier), at})
	}
}

func (r *reader) readPOM(pom *element) {
	for _, artifact := range append(pom.all("dependency"), pom.all("plugin")...) {
		r.addLibrary(artifact.child("artifactId").text, artifact.child("version"), artifact.at, pom.all("properties"))
	}
}

func (r *reader) readDotNetProject(file string, parents []string) {
	project := readXML(r.readText(r.name(file)))
	if !strings.EqualFold(file, extensionsProject) {
		r.dotNetProject = project
	}
	central := &element{}
	for _, folder := range append([]string{r.Folder}, parents...) {
		if source := r.readText(path.Join(folder, "Directory.Packages.props")); source != nil {
			central = readXML(source)
			break
		}
	}
	properties, centralVersions := append(project.all("PropertyGroup"), central.all("PropertyGroup")...), map[string]*element{}
	for _, entry := range central.all("PackageVersion") {
		centralVersions[strings.ToLower(entry.child("Include").text)] = entry.child("Version")
	}
	for _, reference := range project.all("PackageReference") {
		name, version := reference.child("Include").text, reference.child("Version")
		if version.text == "" {
			version = reference.child("VersionOverride")
		}
		if version.text == "" {
			version = cmp.Or(centralVersions[strings.ToLower(name)], version)
		}
		r.addLibrary(name, version, reference.at, properties)
	}
	for _, sdk := range project.all("Sdk") {
		name, version, _ := strings.Cut(sdk.text, "/")
		version = cmp.Or(version, sdk.child("Version").text)
		r.libraries = append(r.libraries, library{cmp.Or(name, sdk.child("Name").text), version, version, sdk.at})
	}
}

// addLibrary follows a version such as ${name} or $(name) to a property, if that has exactly one value.
func (r *reader) addLibrary(name string, version *element, at document.Span, propertyGroups []*element) {
	if strings.HasPrefix(version.text, "$") && strings.Contains(strings.ToLower(name), "functions") {
		var values []*element
		for _, group := range propertyGroups {
			values = append(values, group.all(strings.Trim(version.text, "${}()"))...)
		}
		if len(values) == 1 {
			version = values[0]
		}
	}
	versions, isInterval := fromInterval(version.text)
	if !isInterval {
		versions = version.text
	}
	r.libraries = append(r.libraries, library{name, version.text, versions, cmp.Or(version.at, at)})
}
