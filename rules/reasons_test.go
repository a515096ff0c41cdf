package rules_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"xmcplint/rules"
)

var codeConstant = regexp.MustCompile(`(?m)^\s*(?:const )?\w+ +(?:mapper\.)?Code = "([^"]+)"`)

// Without a rule, an operation would be dropped while check says nothing.
func TestEachCodeOfTheMapperHasARule(t *testing.T) {
	for _, pattern := range []string{"../mapper/*.go", "../mapper/azure/*.go"} {
		sources, _ := filepath.Glob(pattern)
		count := 0
		for _, source := range sources {
			text, err := os.ReadFile(source)
			if err != nil {
				t.Fatal(err)
			}
			for _, match := range codeConstant.FindAllStringSubmatch(string(text), -1) {
				count++
				if rules.Find(match[1]) == nil {
					t.Errorf("%s declares the code %s, but no rule has that id", source, match[1])
				}
			}
		}
		if count == 0 {
			t.Errorf("%s declares no code", pattern)
		}
	}
}
