// Package retroscreenview renders RetroScreen's pages and fragments.
package retroscreenview
