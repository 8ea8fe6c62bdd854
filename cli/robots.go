package cli

type robotsCommands struct{}
