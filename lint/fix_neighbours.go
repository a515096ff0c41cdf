package lint

import (
	"slices"

	"xmcplint/lint/autofix"
	"xmcplint/lint/bundle"
	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
)

// neighbours is what the fixes of one file must leave as it is for other listeners.
type neighbours struct {
	// entries are the indexes of all listeners that have this file, since a config may list it under several slugs.
	entries []int
	// lastHolders has, for each tool name, the index of the last listener that has it.
	lastHolders map[string]int
	// users has the documents that refer to each file, by its real name.
	users map[string][]user
}

// user is a document that refers to a file, with its [bundle.Part.Targets] there.
type user struct {
	name    string
	targets []string
	// overlay is the name of its overlay, whose queries may depend on any of the file, or "".
	overlay string
}

func (f File) overlay() string {
	if f.Bundle == nil {
		return ""
	}
	return f.Bundle.Overlay
}

// otherUsersOf returns the other documents that refer to one of a listener's sources.
func (f File) otherUsersOf(name string) []user {
	if f.neighbours == nil {
		return nil
	}
	if name == f.Name {
		name = f.realName()
	}
	isItself := func(u user) bool { return u.name == f.Name && u.overlay == f.overlay() }
	return slices.DeleteFunc(slices.Clone(f.neighbours.users[name]), isItself)
}

// isReserved reports whether a listener would take a name from a later one.
func (n *neighbours) isReserved(name string, entry int) bool { return n.lastHolders[name] > entry }

// protectNeighbours checks again each listener whose fixes could harm another one. Files
// are first checked alone, since only then is it known which names they have and what they refer to.
func (r *run) protectNeighbours(units []*unit) {
	if !slices.ContainsFunc(units, (*unit).hasFixes) {
		return
	}
	entries, lastHolders, users := map[string][]int{}, map[string]int{}, r.usersByFile(units)
	for i, u := range units {
		if u.listener != nil {
			name := r.Files[i].realName()
			entries[name] = append(entries[name], i)
			for toolName := range listedNames(u.listener.Tools) {
				lastHolders[toolName] = i
			}
		}
	}
	InParallel(len(r.Files), func(i int) {
		file, u := r.file(i), units[i]
		if file.Background || !u.hasFixes() {
			return
		}
		n := &neighbours{entries[file.realName()], lastHolders, users}
		file.neighbours = n
		isShared := slices.ContainsFunc(u.fixedFiles(), func(name string) bool { return len(file.otherUsersOf(name)) > 0 })
		takesName := slices.ContainsFunc(u.newNames, func(name string) bool { return n.isReserved(name, i) })
		if takesName || len(n.entries) > 1 || isShared {
			units[i] = r.checkFile(file, nil)
			units[i].dependsOnNeighbours = true
		}
	})
}

// usersByFile returns the users of each file, by its real name.
func (r *run) usersByFile(units []*unit) map[string][]user {
	users, isRead := map[string][]user{}, map[string]bool{}
	add := func(file File, parts []bundle.Part) {
		if file.overlay() != "" {
			parts = append(slices.Clip(parts), bundle.Part{Name: file.realName()})
		}
		for _, part := range parts {
			users[part.Name] = append(users[part.Name], user{file.Name, part.Targets, file.overlay()})
		}
	}
	for i, u := range units {
		if u.listener != nil {
			add(r.Files[i], u.listener.Parts)
			isRead[u.listener.File] = r.Files[i].ReadPart != nil
		}
	}
	if r.Others == nil {
		return users
	}
	others := slices.DeleteFunc(slices.Clone(r.Others()), func(file File) bool { return isRead[file.Name] && file.Bundle == nil })
	parts := make([][]bundle.Part, len(others))
	InParallel(len(others), func(i int) { parts[i] = partsOf(others[i]) })
	for i, file := range others {
		add(file, parts[i])
	}
	return users
}

// partsOf returns nothing for a file that is not a listener, or can't be read.
func partsOf(file File) []bundle.Part {
	content, err := file.read()
	if err != nil || file.ReadPart == nil {
		return nil
	}
	doc, looksLikeListener := parse(file, content, false, nil)
	if !looksLikeListener {
		return nil
	}
	return bundle.Parts(doc, file.ReadPart)
}

// withdrawFixes removes the fixes that would change what another document gets from this one.
// A repair of what it uses is allowed, because its bundle still describes the same API.
func (u user) withdrawFixes(doc *document.Document, findings []*Finding) {
	targets, isHarmful := edit.TargetsOf(doc, u.targets), map[*autofix.Fix]bool{}
	for _, finding := range findings {
		fix := finding.Fix
		if fix == nil {
			continue
		}
		if _, isKnown := isHarmful[fix]; !isKnown { // thousands of findings can share one large fix
			keepsAPI := fix.Kind == autofix.Repair && !fix.ChangesCalls
			isHarmful[fix] = u.overlay != "" && !fix.IsSafe() ||
				targets.AreMovedBy(fix.Change) || !keepsAPI && targets.AreEditedBy(fix.Change)
		}
		if isHarmful[fix] {
			finding.withdrawFix(u.describe())
		}
	}
}

func (u user) describe() string {
	if u.overlay != "" {
		return "the overlay of " + u.name + " may depend on this part of the file"
	}
	return u.name + " uses this part of the file"
}

// recheckUsers checks again each listener that has a part whose text was fixed. The texts are by real name.
func (r *run) recheckUsers(units []*unit, texts map[string]string) {
	isFixed := func(part bundle.Part) bool { return texts[part.Name] != "" }
	plain := *r
	plain.Fixes = nil
	InParallel(len(r.Files), func(i int) {
		file, l := r.file(i), units[i].listener
		if l == nil || l.Bundle == nil || !slices.ContainsFunc(l.Parts, isFixed) {
			return
		}
		if text := texts[file.Name]; text != "" {
			file.Content, file.Read = []byte(text), nil
		}
		readPart := file.ReadPart
		file.ReadPart = func(name string) (*document.Document, error) {
			doc, err := readPart(name)
			if err == nil && texts[doc.Name] != "" {
				doc = document.ParseSource(document.SourceOf(doc.Name, texts[doc.Name]), doc.Format)
			}
			return doc, err
		}
		units[i] = plain.checkFile(file, nil)
	})
}
