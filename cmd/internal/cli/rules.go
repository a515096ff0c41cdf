package cli

import (
	"github.com/spf13/cobra"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/git"
	"xmcplint/lint"
	"xmcplint/lint/report"
	"xmcplint/rules"
)

func (a *app) rulesCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "rules",
		Short: "List every rule, with its severity and basis",
		Long: `List every rule, with its severity under the config, and what it is based on: the gateway's
manual, what its parser (NSwag) was seen to do, what calibrate observed, our assumption, or another source.`,
		Example: "  xmcplint rules\n  xmcplint rules --format json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			settings, err := config.Load(git.Disk(), a.folder, a.configPath)
			if err == nil {
				report.Rules(a.out, format, rules.All(), lint.Settings{Severities: settings.Severities}, a.palette())
			}
			return err
		},
	}
	formatFlag(cmd, &format, report.RuleFormats...)
	return cmd
}
