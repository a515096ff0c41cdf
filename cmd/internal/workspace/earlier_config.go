package workspace

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/git"
	"xmcplint/mapper/document"
)

// earlierProject decides what to do with the config that a folder had. Today's project for that folder may be nil.
// A mistake in the old config must not block the change that fixes it.
func (l *loader) earlierProject(settings *config.Config, err error, today *project) *project {
	if err != nil && settings.Path != "" {
		settings.Accepts = append(settings.Accepts, l.acceptsMentionedIn(settings.Path)...)
	}
	isMissing := settings.Path == "" && (err == nil || errors.Is(err, fs.ErrNotExist))
	switch {
	case settings.Path == "" && !isMissing:
		l.Problems = append(l.Problems, err)
		return nil
	case today != nil && (isMissing || err != nil && len(settings.Listeners) == 0):
		// The handlers and slugs were the same before a config named them. [loader.matchToday] adds the listeners.
		borrowed := *today.config
		borrowed.Listeners, borrowed.Accepts = nil, settings.Accepts
		p := l.addProject(&borrowed)
		p.hasList, l.earlier.configFolders[borrowed.Folder()] = today.hasList, today
		p.isBorrowed = true
		if !isMissing {
			p.successor = today
		}
		return p
	case isMissing:
		return nil
	case err != nil:
		l.Notes = append(l.Notes, l.nameOf(settings.Path)+" has mistakes, so only its valid parts are used")
	}
	p := l.addProject(settings)
	p.successor = today
	return p
}

// acceptsMentionedIn returns those of today's accept entries that are in the text of an old config
// with mistakes. Otherwise the change that repairs the config would make its expired entries count again.
func (l *loader) acceptsMentionedIn(path string) []config.Accept {
	content, _ := l.tree.Read(path) // it has just been read
	text := lettersAndDigits(document.NewSource(path, content).Text)
	var mentioned []config.Accept
	for _, p := range l.earlier.today.projects {
		for _, entry := range p.config.Accepts {
			if strings.Contains(text, lettersAndDigits(entry.Tool)) && strings.Contains(text, lettersAndDigits(entry.Reason)) {
				mentioned = append(mentioned, entry)
			}
		}
	}
	return mentioned
}

// lettersAndDigits removes what depends on how YAML text is quoted and wrapped.
func lettersAndDigits(text string) string {
	isOther := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.Join(strings.FieldsFunc(text, isOther), "")
}

// mayHaveLost reports whether the search of a revision must look at a path that only today's config excludes.
// An excluded file that still exists was a draft, but one that is gone may have been a listener.
func (p *project) mayHaveLost(path string, entry files.Entry) bool {
	if !p.isBorrowed {
		return false
	}
	if !entry.IsFolder {
		return !existsToday(path)
	}
	return !slices.ContainsFunc(config.FileNames, func(name string) bool { return existsToday(filepath.Join(path, name)) })
}

func existsToday(path string) bool {
	_, err := git.Disk().IsFolder(path)
	return err == nil
}
