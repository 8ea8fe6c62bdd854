package cli

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/alecthomas/kong"
)

// argumentLine matches as many words as fit in 80 columns beside an argument's name.
var argumentLine = regexp.MustCompile(`.{1,58}( |$)`)

// help prints a command's help in the terminal's language. A help tag holds the key of
// its message, which is told only here, so other calls need not load the catalogue.
func (t *terminal) help(options kong.HelpOptions, call *kong.Context) error {
	app, command := call.Model, cmp.Or(call.Selected(), call.Model.Node)
	usage := app.Name + app.Summary()
	if command != app.Node {
		usage = app.Name + " " + command.Summary()
	}
	if _, err := fmt.Fprintln(t.out, t.lang.T("help.usage"), usage); err != nil {
		return err
	}
	app.HelpFlag.Help, app.HelpFlag = "help.help", nil // with it, kong would end on a line in English
	t.tellHelp(app.Node, &kong.Group{Key: "flags", Title: t.lang.T("help.flags")}, &kong.Group{Key: "commands", Title: t.lang.T("help.commands")})
	// The heading of kong's own list of arguments cannot be told, so they go in the detail.
	for _, argument := range command.Positional {
		name := argument.Summary()
		for _, line := range argumentLine.FindAllString(t.lang.T(argument.Help), -1) {
			command.Detail = cmp.Or(command.Detail, t.lang.T("help.arguments")) + fmt.Sprintf("\n  %-17s %s", name, strings.TrimSpace(line))
			name = ""
		}
	}
	command.Positional = nil
	err := kong.DefaultHelpPrinter(options, call)
	if err == nil && command == app.Node {
		_, err = fmt.Fprintf(t.out, "\n%s\n", t.lang.T("help.more"))
	}
	return err
}

func (t *terminal) tellHelp(command *kong.Node, flags, commands *kong.Group) {
	command.Help, command.Group = t.lang.T(command.Help), commands
	for _, flag := range command.Flags {
		flag.Help, flag.Group = t.lang.T(flag.Help), flags
	}
	for _, child := range command.Children {
		t.tellHelp(child, flags, commands)
	}
}
