package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"xmcplint/lint/contract"
	"xmcplint/lint/report"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

type verifier struct {
	*app
	source                       *toolSource
	format, failOn, expect, save string
	call, arguments              string
	expectation
}

func (a *app) verifyCommand() *cobra.Command {
	v := &verifier{app: a}
	cmd := &cobra.Command{
		Use:   "verify URL-OR-SAVED-REPLY [PATH...]",
		Short: "Compare the predicted tools with those that a server lists",
		Long: "Read a server's tool list and compare it with the predicted one. Exit 1 if they differ.\n\n" +
			toolSourceHelp + "\n\n" + pathsHelp,
		Example: `  xmcplint verify https://HOST/mcp/v1/tools
  xmcplint verify https://HOST/mcp/v1/tools --wait
  xmcplint verify https://HOST/mcp --call orders_get_order_status --args '{"orderId": "42"}'
  xmcplint verify http://localhost:7071/runtime/webhooks/mcp --expect tools.json
  xmcplint verify reply.json`,
		Args: needsFirst,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := v.source.open(args); err != nil {
				return err
			}
			return v.run(cmd.Context(), args[1:])
		},
	}
	a.addProjectFlags(cmd)
	v.source = a.newToolSource(cmd, "the lists agree")
	formatFlag(cmd, &v.format, report.ChangeFormats...)
	failOnFlag(cmd, &v.failOn, "exit 1 on findings about served tools of this severity or above")
	flags := cmd.Flags()
	flags.StringVar(&v.call, "call", "", "run this `tool` once, for real")
	flags.StringVar(&v.arguments, "args", "", "the call's arguments: a `JSON` object, or @FILE")
	flags.StringVar(&v.expect, "expect", "", "compare with this `snapshot` instead of the prediction")
	flags.StringVar(&v.save, "save", "", "write the served list to this `file` as a snapshot")
	return cmd
}

func (v *verifier) run(ctx context.Context, paths []string) error {
	arguments, err := v.readArguments()
	if err != nil {
		return err
	}
	if err := v.predict(paths); err != nil {
		return err
	}
	snapshot, err := v.snapshotOutput()
	if err != nil {
		return err
	}
	v.source.expect(v.predicted.Tools)
	if snapshot == nil && !v.appIsIncomplete() {
		v.skipUnusedSchemas()
	}
	var changes []contract.Change
	served, err := v.source.poll(ctx, func(served []*mapper.Tool) (string, bool) {
		changes = contract.Drift(v.predicted, served, v.scope)
		return wording.Count(countFailing(changes), "difference"), countFailing(changes) == 0
	})
	if err != nil {
		return err
	}
	result := v.lintServed(served)
	served = mapper.Listed(served)
	out := report.Changes{Changes: changes, Findings: result.Findings, Title: "MCP tools on the server",
		Failing: "Drift", Summary: v.summary(served, changes), Palette: v.palette()}
	if snapshot != nil {
		err = v.saveServed(snapshot, served)
	}
	if v.call != "" && err == nil {
		var called contract.Change
		called, err = v.callTool(ctx, served, changes, arguments)
		if err == nil {
			out.Changes, out.Failing = append(out.Changes, called), "Failures"
		}
	}
	// Only a credential that is an ordinary word can still be in the list.
	for i, change := range out.Changes {
		out.Changes[i].Tool, out.Changes[i].Message = v.secrets.Redact(change.Tool), v.secrets.Redact(change.Message)
	}
	out.Write(v.out, v.format)
	v.noteCalibration(changes)
	if err == nil && (countFailing(out.Changes) > 0 || result.Fails(threshold(v.failOn))) {
		return errFailed
	}
	return err
}

// skipUnusedSchemas skips the schemas of other teams' tools, which can be most of a gateway's list.
func (v *verifier) skipUnusedSchemas() {
	compared := map[string]bool{v.call: true}
	for _, tool := range v.predicted.Listed() {
		compared[tool.Name] = true
	}
	v.source.reader.NeedsSchema = func(name string) bool { return compared[name] }
}

func countFailing(changes []contract.Change) (count int) {
	for _, change := range changes {
		if change.Fails() {
			count++
		}
	}
	return count
}

func (v *verifier) summary(served []*mapper.Tool, changes []contract.Change) string {
	text := fmt.Sprintf("%s lists %s", v.source, wording.Count(len(served), "tool"))
	expected, drift := len(v.predicted.Listed()), countFailing(changes)
	switch {
	case drift > 0:
		return fmt.Sprintf("%s: %s from the %d expected.", text, wording.Count(drift, "difference"), expected)
	case expected == 0 && v.scope.Partial && v.save != "":
		return text + ". There is no prediction to compare them with; compare later lists with --expect " + v.save + "."
	case expected == 0 && v.scope.Partial:
		return text + ". There is no prediction to compare them with; save them with --save, and compare with --expect."
	}
	return fmt.Sprintf("%s: no drift from the %d expected.", text, expected)
}
