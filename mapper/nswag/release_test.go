package nswag_test

import (
	"slices"
	"strings"
	"testing"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// A case that versions.txt doesn't list gets the same result in every version.
func TestRecordedVersions(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(string(mustRead(t, recordings, "versions.txt"))), "\n")
	versions, marks := strings.Fields(lines[0]), map[string]string{}
	for _, line := range lines[1:] {
		mark, file, _ := strings.Cut(line, " ")
		marks[file] = mark
	}
	var covered nswag.Releases
	for _, newest := range recordedCases(t) {
		if slices.Contains(unreadable, newest.File) {
			continue
		}
		model := nswag.Load(document.Parse(newest.File, mustRead(t, recordings, "cases", newest.File)))
		for column, version := range versions {
			release, want := nswag.ReleaseOf(version), newest.loads()
			if mark := marks[newest.File]; mark != "" {
				want = mark[column] == '+'
			}
			if model.LoadsIn(release) != want {
				t.Errorf("%s: in NSwag %s, loads is %v; we found %v and %v", newest.File, version, want, model.Faults, model.VersionFaults)
			}
			covered |= release
		}
	}
	if covered != nswag.AllReleases {
		t.Errorf("only %v are recorded", covered)
	}
}

func TestEachLimitationIsNamed(t *testing.T) {
	for file, want := range map[string]nswag.Limitation{
		"yaml-emoji.yaml":                    nswag.WideCharacter,
		"ref-schema-into-paths.yaml":         nswag.TildeEscape,
		"discriminator-mapping-percent.yaml": nswag.PercentEscape,
		"ref-plus.yaml":                      nswag.PlusSign,
		"ref-schema-into-requestbodies.yaml": nswag.RequestBodyTarget,
		"depth-65-levels.json":               nswag.DeepJSON,
		"yaml-null-key.yaml":                 nswag.NullKey,
		"yaml-flow-question-mark.yaml":       nswag.FlowPunctuation,
		"explode-null.yaml":                  nswag.NullExplode,
		"enum-descriptions-objects.yaml":     nswag.EnumDescriptionObject,
	} {
		model := nswag.Load(document.Parse(file, mustRead(t, recordings, "cases", file)))
		if len(model.Faults) > 0 || len(model.VersionFaults) == 0 {
			t.Fatalf("%s: got %v and %v", file, model.Faults, model.VersionFaults)
		}
		for _, fault := range model.VersionFaults {
			if fault.Limitation != want || fault.RejectedBy != want.Releases() {
				t.Errorf("%s: got %s in %v", file, fault.Limitation, fault.RejectedBy)
			}
		}
	}
}

func TestReleasesFindTheirOwnTargets(t *testing.T) {
	doc := document.Parse("a.yaml", []byte(`openapi: 3.0.3
components:
  schemas:
    Start: {$ref: "#/components/schemas/a~1b%2Dc+d"}
    a~1b%2Dc+d: {title: undecoded}
    a/b%2Dc+d: {title: tilde}
    a/b-c d: {title: plus}
    a/b-c+d: {title: standard}
`))
	model := nswag.Load(doc)
	if !model.LoadsIn(nswag.AllReleases) {
		t.Fatal(model.Faults, model.VersionFaults)
	}
	ref := model.Schema(doc.Root.Get("components", "schemas", "Start")).Reference()
	for version, want := range map[string]string{"14.1.0": "undecoded", "14.2.0": "tilde", "14.7.0": "plus", "14.7.1": "standard"} {
		if got := ref.TargetIn(nswag.ReleaseOf(version)).Get("title").Scalar(); got != want {
			t.Errorf("%s: got %q, want %q", version, got, want)
		}
	}
}

func TestReleasesInWords(t *testing.T) {
	for releases, want := range map[nswag.Releases]string{
		nswag.V13_20:               "13.20",
		nswag.Before(nswag.V14_2):  "13.20 to 14.1",
		nswag.V13_20 | nswag.V14_3: "13.20 and 14.3 to 14.4",
		nswag.AllReleases:          "13.20 to 14.7.1",
	} {
		if got := releases.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
