package cli

type retroscreenCommand struct{}
