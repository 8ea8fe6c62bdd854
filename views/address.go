package views

import (
	"net/url"
	"slices"
	"strings"

	"github.com/grilla/grilla/internal/play"
)

// PathOf returns the address of a room on this site, or "" for the zero Ref.
func PathOf(ref play.Ref) string {
	if ref.IsZero() {
		return ""
	}
	return "/" + ref.Section + "/" + ref.Link
}

// RefIn returns the room that an address names, or else the zero Ref. The address may be a
// whole link or only a path, and may lead to any page of the room. Its host is ignored.
func RefIn(address string) play.Ref {
	parsed, err := url.Parse(strings.TrimSpace(address))
	if err != nil {
		return play.Ref{}
	}
	segments := strings.Split(parsed.Path, "/")
	i := slices.IndexFunc(segments, func(segment string) bool { return slices.Contains(play.Sections, segment) })
	if i < 0 || i+1 == len(segments) {
		return play.Ref{}
	}
	return play.Ref{Section: segments[i], Link: segments[i+1]}
}
