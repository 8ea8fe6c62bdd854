package handlers

import (
	"fmt"
	"net/url"

	"github.com/gorilla/securecookie"
	"github.com/gorilla/sessions"
)

// withQueryValues makes a store write its sessions as query strings. The default, gob,
// compiles a decoder for every request, which takes longer than a move does.
func withQueryValues(store *sessions.CookieStore) *sessions.CookieStore {
	for _, codec := range store.Codecs {
		codec.(*securecookie.SecureCookie).SetSerializer(queryValues{})
	}
	return store
}

// queryValues serializes a session whose keys and values are all strings.
type queryValues struct{}

func (queryValues) Serialize(session any) ([]byte, error) {
	query := url.Values{}
	for key, value := range session.(map[any]any) {
		name, isName := key.(string)
		text, isText := value.(string)
		if !isName || !isText {
			return nil, fmt.Errorf("the cookie holds only strings, not %T: %T", key, value)
		}
		query.Set(name, text)
	}
	return []byte(query.Encode()), nil
}

func (queryValues) Deserialize(data []byte, session any) error {
	query, err := url.ParseQuery(string(data))
	for name := range query {
		(*session.(*map[any]any))[name] = query.Get(name)
	}
	return err
}
