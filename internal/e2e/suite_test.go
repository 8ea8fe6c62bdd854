package e2e

import (
	"strings"
	"testing"
)

func TestTheSuiteIsAmongTheDownloads(t *testing.T) {
	p := playing(t, "##.\n.#.\n")
	const link = `#downloads a[href$="/export/plunit"]`
	p.click("[data-opens=downloads]")
	p.sees(link, "Tests for put/8")
	if suite := eval[string](p.tab, "fetch(document.querySelector('"+link+"').href).then(answer => answer.text())"); !strings.Contains(suite, "[[2],[1]], [[1],[2],[]]") {
		t.Errorf("the suite is %s", suite)
	}
}
