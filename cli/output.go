package cli

import (
	"errors"
	"io/fs"
	"os"

	"github.com/grilla/grilla/domain"
)

// write puts a result in the file that --output names, or on standard output if there is none.
func (t *terminal) write(name string, data []byte) error {
	if name == "" || name == "-" {
		_, err := t.out.Write(data)
		return err
	}
	if err := os.WriteFile(name, data, 0o666); err != nil {
		return unwritable(name, err)
	}
	return nil
}

// checkWritable refuses a file before the long work whose result it would not take. It leaves the file as it was.
func checkWritable(name string) error {
	if name == "" || name == "-" {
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
