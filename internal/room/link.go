package room

import (
	"crypto/rand"
	"fmt"
	"regexp"
	"strings"
	"sync"
)

const linkLength = 22 // base32 characters: 110 random bits

var linkPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(fmt.Sprintf(`\b[a-z2-7]{%d}\b`, linkLength))
})

// NewLink returns a secret for an address.
func NewLink() string { return strings.ToLower(rand.Text()[:linkLength]) }

// Redact blots out whatever in a text has the shape of a room's secret link.
func Redact(text string) string { return linkPattern().ReplaceAllString(text, "[link]") }
