package cli

import (
	"io"
	"strings"

	"github.com/alecthomas/kong"
)

// help prints a command's help in the terminal's language. A help tag holds the key of
// its message, which is told only here, so other calls need not load the catalogue.
func (t *terminal) help(options kong.HelpOptions, call *kong.Context) error {
	call.Model.HelpFlag.Help = "help.help"
	t.tellHelp(call.Model.Node)

	var text strings.Builder
	call.Stdout = &text
	if err := kong.DefaultHelpPrinter(options, call); err != nil {
		return err
	}
	_, err := io.WriteString(t.out, strings.NewReplacer(
		"Usage:", t.lang.T("help.usage"), "Arguments:", t.lang.T("help.arguments"),
		"Flags:", t.lang.T("help.flags"), "Commands:", t.lang.T("help.commands"),
		`Run "grilla <command> --help" for more information on a command.`, t.lang.T("help.more"),
	).Replace(text.String()))
	return err
}

func (t *terminal) tellHelp(command *kong.Node) {
	command.Help = t.lang.T(command.Help)
	for _, flag := range command.Flags {
		flag.Help = t.lang.T(flag.Help)
	}
	for _, argument := range command.Positional {
		argument.Help = t.lang.T(argument.Help)
	}
	for _, child := range command.Children {
		t.tellHelp(child)
	}
}
