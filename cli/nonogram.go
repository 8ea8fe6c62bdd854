package cli

type nonogramCommands struct {
	Convert  nonogramConvertCommand  `cmd:"" help:"help.convert"`
	Put      nonogramPutCommand      `cmd:"" help:"help.put"`
	Suite    nonogramSuiteCommand    `cmd:"" help:"plunit.help"`
	Solve    nonogramSolveCommand    `cmd:"" help:"help.solve"`
	Generate nonogramGenerateCommand `cmd:"" help:"help.generate"`
}
