package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/okfwiki/okfwiki/pipeline/conformance"
	"github.com/okfwiki/okfwiki/pipeline/host"
	"github.com/okfwiki/okfwiki/pipeline/okf"
)

func (a *app) pluginTestCommand() *cobra.Command {
	spec := host.Spec{Name: "tested", Dir: "."}
	var options string
	var sampleFiles []string
	command := &cobra.Command{
		Use:   "test [flags] COMMAND…",
		Short: "Check a stage or an importer, in any language, against the contract",
		Long: `Runs COMMAND in the current folder, confined as an ingest would run it, and
sends it ordinary and awkward documents. It needs no wiki. Flags after COMMAND
are that command's own. A failed check gives exit status 1.`,
		Example: `  okfwiki plugin test --options '{words_per_minute: 150}' ./reading-time
  okfwiki plugin test --sample Leave.faq python3 faq/main.py`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, arguments []string) error {
			fields, err := okf.ParseYAML(options)
			if err != nil {
				return usageError{fmt.Errorf("--options is not a map, as in '{name: value}': %w", err)}
			} else if spec.Timeout <= 0 {
				return usageError{fmt.Errorf("--timeout is %s, and must be above 0", spec.Timeout)}
			}
			spec.Command, spec.Options = arguments, okf.Map(fields...).AppendJSON(nil)
			samples, err := readSamples(sampleFiles)
			if err != nil {
				return usageError{err}
			}
			report, err := conformance.Run(command.Context(), spec, samples)
			if err != nil {
				return err
			}
			if err := a.print(report); err != nil || report.Failed == 0 {
				return err
			}
			return errReported
		},
	}
	flags := command.Flags()
	flags.SetInterspersed(false)
	flags.StringVar(&options, "options", "", "its options, as `YAML` or JSON")
	flags.StringArrayVar(&sampleFiles, "sample", nil, "a `file` that it is meant for; repeat it for more")
	flags.StringSliceVar(&spec.Env, "env", nil, "the `names` of the environment variables that it is given")
	flags.DurationVar(&spec.Timeout, "timeout", host.DefaultTimeout, "the `time` that it has to start, and for each call")
	a.addJSONFlag(command)
	return command
}

func readSamples(names []string) ([]conformance.Sample, error) {
	samples := make([]conformance.Sample, len(names))
	for i, name := range names {
		content, err := os.ReadFile(name)
		if err != nil {
			return nil, fmt.Errorf("--sample: %w", err)
		}
		samples[i] = conformance.Sample{Path: "raw/" + filepath.Base(name), Content: string(content)}
	}
	return samples, nil
}
