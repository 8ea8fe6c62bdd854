package cli

import "regexp"

// passwords matches a database's, after its first group, in a URL, a mistyped URL or a list of settings.
var passwords = []*regexp.Regexp{
	regexp.MustCompile(`(://[^\s:/]*:).*(@)`),
	regexp.MustCompile(`(\w:)[^\s*:]+(@\w)`),
	regexp.MustCompile(`(?i)(password\s*=\s*)(?:'[^']*'|[^\s&]+)()`),
}

// withoutPasswords is for an error, which may quote an address that was given in the wrong place or form.
func withoutPasswords(text string) string {
	for _, password := range passwords {
		text = password.ReplaceAllString(text, "${1}***${2}")
	}
	return text
}
