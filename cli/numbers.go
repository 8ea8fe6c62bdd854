package cli

import (
	"reflect"
	"regexp"

	"github.com/alecthomas/kong"
)

var leadingZeros = regexp.MustCompile(`^([-+]?)0+(\d)`)

// decimal makes 010 ten for flags of that kind, as it is in a form. kong would read it as octal.
func decimal(kind reflect.Kind) kong.Option {
	usual := kong.NewRegistry().RegisterDefaults()
	return kong.KindMapper(kind, kong.MapperFunc(func(ctx *kong.DecodeContext, target reflect.Value) error {
		if text, ok := ctx.Scan.Peek().Value.(string); ok {
			ctx.Scan.PushTyped(leadingZeros.ReplaceAllString(text, "$1$2"), ctx.Scan.Pop().Type)
		}
		return usual.ForValue(target).Decode(ctx, target)
	}))
}
