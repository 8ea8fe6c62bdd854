package cli

type nonogramCommands struct{}
