package views

import (
	"testing"

	"github.com/grilla/grilla/internal/play"
)

func TestARoomIsFoundInAnyOfItsAddresses(t *testing.T) {
	ref := play.Ref{Section: "robots", Link: "abc"}
	for address, want := range map[string]play.Ref{
		PathOf(ref): ref,
		"https://example.org/robots/abc/runs?dirt=3#top": ref,
		"example.org/robots/abc":                         ref,
		"/robots":                                        {},
		"/chess/abc":                                     {},
		"%":                                              {},
		PathOf(play.Ref{}):                               {},
	} {
		if got := RefIn(" " + address + " "); got != want { // as it is pasted
			t.Errorf("%q names %v, want %v", address, got, want)
		}
	}
}
