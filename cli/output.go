package cli

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"reflect"

	"github.com/alecthomas/kong"

	"github.com/grilla/grilla/domain"
)

// outputFlag gives a command --output. A shell's > would do, but PowerShell's turns text into UTF-16 and spoils images.
type outputFlag struct {
	Output string `placeholder:"FILE" help:"help.output"`
}

func (f outputFlag) outputFile() string { return f.Output }

// runCommand runs the command that was called. What it prints for --output is written when it ends,
// so a refusal leaves an existing file as it was, and a command may write over its own input.
func runCommand(call *kong.Context, t *terminal) error {
	command, ok := reflect.TypeAssert[interface{ outputFile() string }](call.Selected().Target.Addr())
	if !ok || command.outputFile() == "" || command.outputFile() == "-" {
		return call.Run(t)
	}
	if err := checkWritable(command.outputFile()); err != nil {
		return err
	}
	var result bytes.Buffer
	redirected := *t
	redirected.out = &result
	err := call.Run(&redirected)
	if result.Len() == 0 && err != nil {
		return err
	}
	return cmp.Or(writeFile(command.outputFile(), result.Bytes()), err)
}

func writeFile(name string, data []byte) error {
	if err := os.WriteFile(name, data, 0o666); err != nil {
		return unwritable(name, err)
	}
	return nil
}

// checkWritable refuses a file before the long work whose result it would not take. It leaves the file as it was.
func checkWritable(name string) error {
	if name == "" {
		return nil
	}
	_, absent := os.Lstat(name)
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return unwritable(name, err)
	}
	if err := file.Close(); err != nil || absent == nil {
		return err
	}
	return os.Remove(name)
}

func unwritable(name string, err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	}
	return domain.Refuse("cli.unwritable", "File", name, "Error", err)
}
