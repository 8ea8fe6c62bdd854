package cli

type nonogramCommands struct {
	Convert  nonogramConvertCommand  `cmd:"" help:"Write a puzzle file in another format."`
	Put      nonogramPutCommand      `cmd:"" help:"Answer a put/8 goal as Prolog would."`
	Solve    nonogramSolveCommand    `cmd:"" help:"Say whether puzzles have no solution, one or several, and draw them."`
	Generate nonogramGenerateCommand `cmd:"" help:"Make a puzzle of a size and a level, with one solution."`
}
