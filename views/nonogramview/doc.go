// Package nonogramview renders the nonogram's pages and fragments: the start, a puzzle and the editor.
package nonogramview
