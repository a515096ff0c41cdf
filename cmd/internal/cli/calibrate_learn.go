package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/git"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint/report"
	"xmcplint/mapper"
	"xmcplint/mapper/calibrate"
	"xmcplint/mapper/wording"
)

var profileOutput = outputKind{"gateway profile", calibrate.IsFile}

func (a *app) calibrateLearnCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "learn URL-OR-SAVED-REPLY",
		Short: "Read the gateway's tool list, and write the answers",
		Long: `Read the tool list of a gateway that has the probe listeners, print each question with its
answer, and write ` + calibrate.FileName + ` beside the config. Exits 1 if a question stays open.

` + toolSourceHelp,
		Example: `  xmcplint calibrate learn https://HOST/mcp/v1/tools --wait
  xmcplint calibrate learn reply.json`,
		Args: needsFirst,
	}
	source := a.newToolSource(cmd, "the probe listeners are on the gateway")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := source.open(args); err != nil {
			return err
		}
		if len(args) > 1 {
			return errors.New("calibrate learn takes one URL or saved reply")
		}
		return a.learn(cmd.Context(), source)
	}
	return cmd
}

func (a *app) learn(ctx context.Context, source *toolSource) error {
	path, err := a.profilePath()
	if err != nil {
		return err
	}
	name := files.Relative(a.folder, path)
	output, err := a.newOutput(name, profileOutput, source.inputs()...)
	if err != nil {
		return err
	}
	var result *calibrate.Result
	_, err = source.poll(ctx, func(served []*mapper.Tool) (progress string, done bool) {
		result = calibrate.Learn(served)
		missing := result.Count(calibrate.Absent, calibrate.Outdated)
		return wording.Count(missing, "probe listener") + " missing", missing == 0
	})
	if err != nil {
		return err
	}
	var problems []string
	for _, l := range result.Listeners {
		if l.Deployment != calibrate.Deployed {
			problems = append(problems, "the listener "+l.Slug+" "+deploymentProblems[l.Deployment])
		}
	}
	if len(problems) == len(result.Listeners) {
		return fmt.Errorf("nothing was learned from %s, so %s was not written\n%s",
			source, name, strings.Join(problems, "\n"))
	}
	if err := output.write(func(w report.Writer) { fmt.Fprint(w, result.File()) }); err != nil {
		return err
	}
	a.printOutcomes(result, problems, name)
	if len(result.Open()) > 0 {
		return errFailed
	}
	return nil
}

// profilePath returns where the project's commands will look for the profile. In the probes' own
// folder that is the place for the folder above, since the probes are about to be deleted.
func (a *app) profilePath() (string, error) {
	folder := a.folder
	settings, err := config.Load(git.Disk(), folder, a.configPath)
	if err == nil && a.configPath == "" && len(settings.Listeners) > 0 && calibrate.IsProbeSlug(settings.Listeners[0].Slug) {
		folder = filepath.Dir(settings.Folder())
		settings, err = config.Load(git.Disk(), folder, "")
	}
	if err != nil {
		return "", err
	}
	return workspace.ProfilePath(git.Disk(), settings, folder), nil
}

var deploymentProblems = map[calibrate.Deployment]string{
	calibrate.Absent: "is not in the tool list; add it as xmcplint calibrate init describes, " +
		"check that its handler exists, and wait for the reload with --wait",
	calibrate.Outdated: "is from another version of xmcplint; " +
		"replace it with the one that xmcplint calibrate init writes now",
	calibrate.Incomplete: "is only partly in the tool list: one of its two control tools is missing; " +
		"check that the whole document was saved, and look at the gateway's trace log",
	calibrate.Unrecognized: "has control tools whose arguments are not those that the gateway's manual describes",
}

func (a *app) printOutcomes(result *calibrate.Result, listenerProblems []string, file string) {
	answered := 0
	for _, o := range result.Outcomes {
		fmt.Fprintf(a.out, "%s: %s\n", strings.ReplaceAll(o.Question.Topic, "`", ""), describeOutcome(o))
		for _, served := range o.Served {
			fmt.Fprintf(a.out, "    %s\n", report.Line(wording.Shorten(served, 300)))
		}
		if o.Status == calibrate.Answered {
			answered++
		}
	}
	fmt.Fprintf(a.out, "\nWrote %s with %s.", report.Line(file), wording.Count(answered, "answer"))
	if open := len(result.Open()); open > 0 {
		fmt.Fprintf(a.out, " %s %s open, and xmcplint keeps its assumptions for %s.\n",
			wording.Count(open, "question"), wording.Plural(open, "is", "are"), wording.Plural(open, "it", "them"))
	} else {
		fmt.Fprint(a.out, " Commit it, and delete the probe listeners from the gateway.\n")
	}
	for _, problem := range listenerProblems {
		a.note("note: %s", problem)
	}
}

func describeOutcome(o calibrate.Outcome) string {
	switch o.Status {
	case calibrate.Answered:
		return strings.ReplaceAll(o.Answer.Meaning, "`", "")
	case calibrate.Irrelevant:
		return "makes no difference on this gateway"
	case calibrate.NotDeployed:
		return "OPEN, because it needs the listener " + o.Cause
	case calibrate.Blocked:
		return "OPEN, because it depends on another open question (" + o.Cause + ")"
	default:
		return "OPEN, because no known answer to " + o.Question.Key + " explains these results"
	}
}
