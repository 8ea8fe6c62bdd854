package format

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/plaintext"
)

// Bounds on an XML file. The largest puzzle is 5 deep and has under 130,000 elements.
const (
	maxXMLDepth    = 32
	maxXMLElements = 500_000
)

// element is an XML element, with its names in lower case.
type element struct {
	name     string
	attrs    []xml.Attr
	text     []byte
	children []*element
	line     int
}

// parseXMLTree returns an element whose children are the document's top level.
// Like all of encoding/xml, it loads no DTD and expands no declared entity.
func parseXMLTree(doc document) (*element, error) {
	decoder := xml.NewDecoder(strings.NewReader(doc.text))
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil } // see textOf
	open, count := []*element{{line: 1}}, 0
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return open[0], nil
		} else if err != nil {
			return nil, doc.refuseAt(int(decoder.InputOffset())-1, xmlSyntax(err))
		}
		switch parent := open[len(open)-1]; token := token.(type) {
		case xml.StartElement:
			e := &element{name: strings.ToLower(token.Name.Local), attrs: token.Attr}
			e.line, _ = decoder.InputPos()
			if count++; count > maxXMLElements || len(open) > maxXMLDepth {
				return nil, e.refuse(domain.Say("format.too_intricate", "Depth", maxXMLDepth, "Parts", maxXMLElements))
			}
			parent.children, open = append(parent.children, e), append(open, e)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			parent.text = append(parent.text, token...)
		}
	}
}

func xmlSyntax(err error) domain.Message {
	detail := err.Error()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		detail = syntax.Msg
	}
	if strings.HasPrefix(detail, "unexpected EOF") {
		return domain.Say("format.cut_short")
	}
	return domain.Say("format.syntax", "Format", "XML", "Detail", plaintext.Shorten(detail, 80))
}

func (e *element) refuse(cause domain.Message) error { return line{number: e.line}.refuse(cause) }

// attr returns an attribute's value as it is written.
func (e *element) attr(name string) string {
	for _, attr := range e.attrs {
		if strings.EqualFold(attr.Name.Local, name) {
			return attr.Value
		}
	}
	return ""
}

// word returns an attribute's value in lower case, without spaces around it.
func (e *element) word(name string) string { return strings.ToLower(strings.TrimSpace(e.attr(name))) }

func (e *element) content() string { return strings.TrimSpace(string(e.text)) }

// all returns the children of that name.
func (e *element) all(name string) []*element {
	var found []*element
	for _, child := range e.children {
		if child.name == name {
			found = append(found, child)
		}
	}
	return found
}

// textOf returns the content of the first child of that name, if there is one.
func (e *element) textOf(name string) string {
	if found := e.all(name); len(found) > 0 {
		return found[0].content()
	}
	return ""
}
