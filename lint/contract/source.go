package contract

import (
	"cmp"
	"path"
	"slices"

	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/mapper"
)

// Source is a listener or a Functions app on one side of a comparison.
type Source struct {
	// File is a folder for an app, which has no slug and version. A config may list one file more than once.
	File, Slug, Version string
	// Project is the same for the sources of one config. Separate projects may use the same tool names.
	Project    string
	Deployment lint.Deployment
	IsApp      bool
	// IsBackground is set outside the command's paths. Its tools matter only where they share a name with another.
	IsBackground bool
	// IsStillThere is set in the base if the head has the file too, even if it excludes it.
	IsStillThere bool
	// OtherProject is for snapshots. It is the folder of its config, like File, unless that is the working folder's config.
	OtherProject string
	// IsBundle is set for an unedited bundle. A snapshot shows that only if it has the bundle's source too.
	IsBundle bool
	// Output is for snapshots. It is the file that the config names for its bundle.
	Output string
	// Listener is nil for an app, and in a snapshot.
	Listener *lint.Listener

	// traits are what it can be recognised by after a move.
	traits map[string]bool
	// tools include the dropped ones, and candidates are the operations that are not opted in.
	tools, candidates operations
	// hidden are the arguments that its overlay removes.
	hidden []bundle.HiddenArgument
	// unreadable is the reason why a listener's tools are unknown, such as a syntax error.
	unreadable string
	// isPartial is set for an app that may have more tools than are listed. digest is a hash of the code that may declare them.
	isPartial bool
	digest    string
	// settings is nil for a listener, and in a snapshot from before they were saved.
	settings *appSettings
}

func (s *Source) addTraits(name, description string, origin mapper.Origin) {
	if s.traits == nil {
		s.traits = map[string]bool{}
	}
	s.traits[name], s.traits[name+": "+description], s.traits[origin.Route()] = true, true, true
}

func (s *Source) sharedTraits(other *Source) (count int) {
	for trait := range s.traits {
		if other.traits[trait] {
			count++
		}
	}
	if s.digest != "" && s.digest == other.digest {
		count++
	}
	return count
}

// sharedRoutes counts the operations or functions that another source has too.
func (s *Source) sharedRoutes(other *Source) (count int) {
	for _, tool := range s.tools.all {
		if other.traits[tool.Origin.Route()] {
			count++
		}
	}
	return count
}

// equalParts counts the tools, the settings and the text that are the same in another source.
func (s *Source) equalParts(other *Source) (count int) {
	same := map[[2]*mapper.Schema]bool{}
	for _, tool := range s.tools.all {
		twin := other.tools.find(tool.Origin)
		if twin != nil && twin.Handler == tool.Handler && mapper.EqualSchemas(tool.Input, twin.Input, same) {
			count++
		}
	}
	return count + oneIf(s.settings != nil && other.settings != nil && *s.settings == *other.settings) +
		oneIf(s.Listener != nil && other.Listener != nil && s.Listener.HasSameContent(other.Listener))
}

func (s *Source) folder() string {
	if s.IsApp {
		return s.File
	}
	return path.Dir(s.File)
}

func (s *Source) isBundled() bool { return s.Listener != nil && s.Listener.Bundle != nil }

func (s *Source) unmatchedActions() int {
	if !s.isBundled() {
		return 0
	}
	return s.Listener.Bundle.UnmatchedActions
}

// operations finds an operation of one source, also after the placeholders in its path are renamed.
type operations struct {
	all []*mapper.Tool
	// index is made when it is first needed, which is only after a change.
	index map[string]*mapper.Tool
}

func (o *operations) find(origin mapper.Origin) *mapper.Tool {
	if o.index == nil {
		o.index = make(map[string]*mapper.Tool, 2*len(o.all))
		for _, tool := range slices.Backward(o.all) {
			o.index[tool.Origin.Label()], o.index[tool.Origin.Route()] = tool, tool
		}
	}
	return cmp.Or(o.index[origin.Label()], o.index[origin.Route()])
}

// named returns the first tool with a name that passes a test, or nil.
func (o *operations) named(name string, test func(*mapper.Tool) bool) *mapper.Tool {
	for _, tool := range o.all {
		if tool.Name == name && test(tool) {
			return tool
		}
	}
	return nil
}
