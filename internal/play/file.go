package play

const plainText = "text/plain; charset=utf-8"

// File is a download, or an upload. Pasted text has no name.
type File struct {
	Name, MediaType string
	Data            []byte
}

func unknownFormat(format string) error { return notFound("error.no_format", "Format", format) }
