// Package robotsview renders the robots' pages and fragments: simulations, experiments, the history and the board editor.
package robotsview
