package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"xmcplint/lint"
	"xmcplint/mapper/wording"
)

// choice is a flag that takes one of some words.
type choice struct {
	value   *string
	choices []string
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return "word" }

func (c choice) Set(value string) error {
	if !slices.Contains(c.choices, value) {
		return errors.New("use " + wording.Choices(c.choices) + wording.Hint(value, c.choices))
	}
	*c.value = value
	return nil
}

// choiceFlag adds a flag whose default is its first choice.
func choiceFlag(cmd *cobra.Command, flags *pflag.FlagSet, value *string, name, usage string, choices ...string) {
	*value = choices[0]
	flags.Var(choice{value, choices}, name, usage+": "+wording.Choices(choices))
	completeFlag(cmd, name, choices)
}

func completeFlag(cmd *cobra.Command, name string, choices []string) {
	// This fails only for a flag that doesn't exist.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

func formatFlag(cmd *cobra.Command, value *string, formats ...string) {
	choiceFlag(cmd, cmd.Flags(), value, "format", "the output's format", formats...)
}

func failOnFlag(cmd *cobra.Command, value *string, usage string) {
	choiceFlag(cmd, cmd.Flags(), value, "fail-on", usage, "error", "warning", "info", "never")
}

func threshold(failOn string) lint.Severity {
	if failOn == "never" {
		return lint.Off
	}
	return lint.Severity(failOn)
}

func explainFlagError(cmd *cobra.Command, err error) error {
	if invalid, isInvalid := errors.AsType[*pflag.InvalidValueError](err); isInvalid && errors.Is(err, errRepeatedFlag) {
		return fmt.Errorf("--%s can be given only once", invalid.GetFlag().Name)
	}
	if unknown, isUnknown := errors.AsType[*pflag.NotExistError](err); isUnknown {
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
		hint := wording.Hint("--"+unknown.GetSpecifiedName(), names)
		return fmt.Errorf("%w%s", err, cmp.Or(hint, "; see "+cmd.CommandPath()+" --help"))
	}
	return err
}

// needsFirst is for commands whose first argument is not a path.
func needsFirst(cmd *cobra.Command, args []string) error {
	if len(args) == 0 || args[0] == "" {
		return fmt.Errorf("%s needs %s; see %s --help", cmd.Name(), strings.Fields(cmd.Use)[1], cmd.CommandPath())
	}
	return nil
}

// singleValue is a flag that takes one value, and refuses a second.
type singleValue struct {
	pflag.Value
	isSet bool
}

func (v *singleValue) Set(value string) error {
	if v.isSet && value != v.String() {
		return errRepeatedFlag
	}
	v.isSet = true
	return v.Value.Set(value)
}

var errRepeatedFlag = errors.New("the flag is repeated")

// refuseRepeats applies to the flags that name something, such as a file, whose first value would be lost without a
// word. Of a choice or a duration the last one counts, so that an alias or a script can be overridden.
func refuseRepeats(cmd *cobra.Command) {
	wrap := func(flag *pflag.Flag) {
		if flag.Value.Type() == "string" {
			flag.Value = &singleValue{Value: flag.Value}
		}
	}
	cmd.Flags().VisitAll(wrap)
	cmd.PersistentFlags().VisitAll(wrap)
	for _, subcommand := range cmd.Commands() {
		refuseRepeats(subcommand)
	}
}
