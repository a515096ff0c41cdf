//go:build dev

package main

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// maker makes a mistake at a line. It returns the first line that it changed, and "" if it can't make one there.
type maker func(lines []string, at int, random *rand.Rand) (first int, what string)

var mistakes = map[string]maker{
	"line": func(lines []string, at int, random *rand.Rand) (int, string) {
		return at, move("line", lines[at:at+1], random)
	},
	"block": func(lines []string, at int, random *rand.Rand) (int, string) {
		return at, move("block", lines[at:blockEnd(lines, at)], random)
	},
	"children": func(lines []string, at int, random *rand.Rand) (int, string) {
		if !strings.HasSuffix(lines[at], ":") {
			return at, ""
		}
		return at + 1, move("children", lines[at+1:blockEnd(lines, at)], random)
	},
	"letter": leaveOutLetter,
	"tab":    replace("tab", `^( {4}| {2})`, "\t"),
	"space":  replace("no space after the colon", `^([ -]*[\w$-]+:) (\S)`, "$1$2"),
	"dash": func(lines []string, at int, random *rand.Rand) (int, string) {
		return replace("no dash", `^( *)- `, []string{"$1", "$1  "}[random.IntN(2)])(lines, at, random)
	},
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// blockEnd returns the index after the lines that belong to a line. A list need not be indented below its key.
func blockEnd(lines []string, at int) int {
	isItem := func(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, " "), "- ") }
	end, indent := at+1, indentOf(lines[at])
	for i := end; i < len(lines); i++ {
		switch {
		case lines[i] == "":
		case indentOf(lines[i]) > indent, indentOf(lines[i]) == indent && isItem(lines[i]) && !isItem(lines[at]):
			end = i + 1
		default:
			return end
		}
	}
	return end
}

func move(noun string, lines []string, random *rand.Rand) string {
	spaces, toLeft := strings.Repeat(" ", *shift), random.IntN(2) == 0
	if len(lines) == 0 || toLeft && !strings.HasPrefix(lines[0], spaces) {
		return ""
	}
	for i, line := range lines {
		if toLeft {
			lines[i] = strings.TrimPrefix(line, spaces)
		} else if line != "" {
			lines[i] = spaces + line
		}
	}
	if toLeft {
		return fmt.Sprintf("%s of %d moved left", noun, len(lines))
	}
	return fmt.Sprintf("%s of %d moved right", noun, len(lines))
}

var keywords = strings.Fields("paths parameters requestBody content schema properties items required type enum name get put post patch delete")

func leaveOutLetter(lines []string, at int, random *rand.Rand) (int, string) {
	rest := strings.TrimLeft(lines[at], " -")
	key, _, _ := strings.Cut(rest, ":")
	if !slices.Contains(keywords, key) {
		return at, ""
	}
	letter := len(lines[at]) - len(rest) + random.IntN(len(key))
	lines[at] = lines[at][:letter] + lines[at][letter+1:]
	return at, "a letter left out of " + key
}

func replace(what, pattern, replacement string) maker {
	expression := regexp.MustCompile(pattern)
	return func(lines []string, at int, _ *rand.Rand) (int, string) {
		if !expression.MatchString(lines[at]) {
			return at, ""
		}
		lines[at] = expression.ReplaceAllString(lines[at], replacement)
		return at, what
	}
}
