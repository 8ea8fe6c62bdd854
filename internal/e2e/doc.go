// Package e2e holds the tests that run the whole program and use it through Chromium.
//
// They are skipped where no Chromium is found, unless CI is set. GRILLA_CHROMIUM
// names the browser, and GRILLA_SHOTS a folder for screenshots of what the tests see.
package e2e
