package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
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
	if changed := a.changedProbes(); len(changed) > 0 {
		return fmt.Errorf("the probes in %s were changed, so the answers could be wrong and nothing was learned; "+
			"delete their folder, run xmcplint calibrate init again, and replace the listeners on the gateway",
			wording.List(changed))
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
	problems := listenerProblems(result)
	if result.Count(calibrate.Deployed) == 0 {
		return fmt.Errorf("nothing was learned from %s, so %s was not written\n%s",
			source, name, strings.Join(problems, "\n"))
	}
	if err := keepAnswers(result, path, name); err != nil {
		return fmt.Errorf("%s was not written: some questions need their earlier answers, and it can't be read; "+
			"fix it or delete it\n%w", name, err)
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

// changedProbes looks at the files in the working folder and one level below, since a tool list can't show a change.
func (a *app) changedProbes() []string {
	folders := []string{a.folder}
	entries, _ := os.ReadDir(a.folder)
	for _, entry := range entries {
		if entry.IsDir() {
			folders = append(folders, filepath.Join(a.folder, entry.Name()))
		}
	}
	var changed []string
	for _, l := range calibrate.Listeners(mapper.Handler{}) {
		for _, folder := range folders {
			path := filepath.Join(folder, l.File)
			if content, err := git.Disk().Read(path); err == nil && l.IsChangedIn(content) {
				changed = append(changed, files.Relative(a.folder, path))
			}
		}
	}
	return changed
}

func keepAnswers(result *calibrate.Result, path, name string) error {
	earlier, err := git.Disk().Read(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return files.Describe(name, err)
	}
	return result.KeepAnswers(name, earlier)
}

// profilePath returns where the project's commands will look for the profile. In the probes' own
// folder that is the place for the folder above, since the probes are about to be deleted.
func (a *app) profilePath() (string, error) {
	folder := a.folder
	settings, err := config.Load(git.Disk(), folder, a.configPath)
	isFound := err == nil && a.configPath == ""
	if isFound && len(settings.Listeners) > 0 && calibrate.IsProbeSlug(settings.Listeners[0].Slug) {
		folder = filepath.Dir(settings.Folder())
		settings, err = config.Load(git.Disk(), folder, "")
	}
	if err != nil {
		return "", err
	}
	return workspace.ProfilePath(git.Disk(), settings, folder), nil
}

func listenerProblems(result *calibrate.Result) []string {
	var problems []string
	for _, l := range result.Listeners {
		switch {
		case l.Deployment != calibrate.Deployed:
			problems = append(problems, "the listener "+l.Slug+" "+deploymentProblems[l.Deployment])
		case l.ServedSlug != l.Slug:
			problems = append(problems, fmt.Sprintf("the listener %s is served under the slug %s; change its slug to %s",
				l.Slug, wording.Quote(l.ServedSlug), l.Slug))
		}
	}
	return problems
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

func (a *app) printOutcomes(result *calibrate.Result, problems []string, file string) {
	answered, kept := 0, 0
	for _, o := range result.Outcomes {
		fmt.Fprintf(a.out, "%s: %s\n", strings.ReplaceAll(o.Question.Topic, "`", ""), describeOutcome(o))
		for _, served := range o.Served {
			fmt.Fprintf(a.out, "    %s\n", report.Line(wording.Shorten(served, 300)))
		}
		if o.Status == calibrate.Answered {
			answered++
		}
		if o.Kept != nil {
			kept++
			fmt.Fprintf(a.out, "    the earlier answer is kept: %s\n", strings.ReplaceAll(o.Kept.Meaning, "`", ""))
		}
	}
	fmt.Fprintf(a.out, "\nWrote %s with %s.", report.Line(file), wording.Count(answered+kept, "answer"))
	if kept > 0 {
		fmt.Fprintf(a.out, " %d of them could not be tested, and %s kept from the earlier calibration.",
			kept, wording.Plural(kept, "is", "are"))
	}
	if open := len(result.Open()) - kept; open > 0 {
		fmt.Fprintf(a.out, " %s %s open, and xmcplint keeps its assumptions for %s.",
			wording.Count(open, "question"), wording.Plural(open, "is", "are"), wording.Plural(open, "it", "them"))
	}
	if len(result.Open()) == 0 {
		fmt.Fprint(a.out, " Commit it, and delete the probe listeners from the gateway.")
	}
	fmt.Fprintln(a.out)
	for _, problem := range problems {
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
	case calibrate.WrongSlug:
		return "OPEN, because the listener " + o.Cause + " is served under another slug"
	case calibrate.Blocked:
		return "OPEN, because it depends on another open question (" + o.Cause + ")"
	default:
		return "OPEN, because no known answer to " + o.Question.Key + " explains these results"
	}
}
