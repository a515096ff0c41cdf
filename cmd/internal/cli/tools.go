package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"xmcplint/cmd/internal/baseline"
	"xmcplint/lint"
	"xmcplint/lint/contract"
	"xmcplint/lint/optin"
	"xmcplint/lint/report"
	"xmcplint/mapper/wording"
)

func (a *app) toolsCommand() *cobra.Command {
	var format string
	var list report.Tools
	cmd := &cobra.Command{
		Use:   "tools [PATH...]",
		Short: "List the tools that agents will see",
		Long: "List the tools that agents will see, and what is dropped. As JSON it is a snapshot that\n" +
			"can be committed, and compared with xmcplint diff.\n\n" + pathsHelp,
		Example: `  xmcplint tools --slug orders listeners/orders.yaml
  xmcplint tools --schemas
  xmcplint tools --all --tag Orders
  xmcplint tools --format json > tools.json`,
		RunE: func(_ *cobra.Command, paths []string) error {
			if list.Tags != nil && (!list.WhatIf || format == "json") {
				return errors.New("--tag narrows the operations that are not opted in, so it needs --all and the text format")
			}
			options := a.mapOptions(paths)
			options.Previews = format != "json"
			if list.WhatIf {
				options.Keep = lint.KeepCandidates
			} else if options.Previews && !list.Schemas {
				options.Keep = lint.KeepSummaries
			}
			w, err := a.load(a.disk(), options)
			if err != nil {
				return err
			}
			if err := checkTags(w.Result, list.Tags); err != nil {
				return err
			}
			// The list is for choosing the first operations, too.
			a.noteGuesses(w)
			if format == "json" {
				snapshot := baseline.Snapshot(w)
				report.JSON(a.out, snapshot)
				a.noteAbsences(snapshot)
			} else {
				list.Result, list.Palette, list.Width = w.Result, a.palette(), terminalWidth(a.stdout)
				list.Write(a.out)
			}
			return errors.Join(w.Problems...)
		},
	}
	a.addProjectFlags(cmd)
	formatFlag(cmd, &format, "text", "json")
	cmd.Flags().BoolVar(&list.Schemas, "schemas", false, "show each tool's description and input")
	cmd.Flags().BoolVar(&list.WhatIf, "all", false, "also show what would become of the operations that are not opted in")
	cmd.Flags().StringArrayVar(&list.Tags, "tag", nil, "with --all, show only the other operations that have this `tag`; can be repeated")
	return cmd
}

func checkTags(result *lint.Result, tags []string) error {
	used := map[string]bool{}
	for l := range result.Reported() {
		if tags == nil || l.Mapped == nil {
			continue
		}
		for _, op := range l.Mapped.Declared {
			for _, tag := range optin.TagsOf(op.Node) {
				used[tag] = true
			}
		}
	}
	return optin.CheckTags(tags, used)
}

// noteAbsences tells someone who sends the JSON to a file what it lacks.
func (a *app) noteAbsences(snapshot contract.Snapshot) {
	if count := len(snapshot.Dropped); count > 0 {
		a.note("note: %s dropped; xmcplint check says why", wording.Count(count, "operation")+wording.Plural(count, " is", " are"))
	}
	if len(snapshot.Unreadable) > 0 {
		a.note("note: %s can't be read; xmcplint check says why", wording.List(snapshot.Unreadable))
	}
	if len(snapshot.NotChecked) > 0 {
		a.note("note: the tools of %s are not checked offline; xmcplint verify lists them", wording.List(snapshot.NotChecked))
	}
}
