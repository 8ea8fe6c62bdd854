package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/chromedp/chromedp"
)

// audit checks the page, wide and narrow and in both themes, with axe-core and for
// sideways scrolling. With GRILLA_SHOTS it saves each as NAME-WIDTH-THEME.png.
func (b *tab) audit(name string) {
	b.t.Helper()
	axe, err := os.ReadFile("../../node_modules/axe-core/axe.min.js")
	b.must(err)
	eval[bool](b, "%s; true", axe)
	if key := untoldKey.FindString(eval[string](b, "document.body.textContent")); key != "" {
		b.t.Errorf("%s: the page shows %s, which the catalogue lacks", name, key)
	}
	own, other := "dark", "light"
	if eval[string](b, "window.textLooks = new Set(), document.documentElement.dataset.theme") == other {
		own, other = other, own
	}
	// A theme changes only colours, so the other rules need each width and each theme once.
	for _, look := range []struct {
		width, height int64
		theme         string
		allRules      bool
	}{{1280, 800, own, true}, {360, 740, other, true}, {360, 740, own, false}, {1280, 800, other, false}} {
		b.resize(look.width, look.height)
		b.setTheme(look.theme)
		shot := fmt.Sprintf("%s-%d-%s", name, look.width, look.theme)
		b.shoot(shot)
		if newLooks := eval[bool](b, findsNewTextLooks); newLooks || look.allRules {
			for _, violation := range eval[[]string](b, runAxe, look.allRules) {
				b.t.Errorf("%s: %s", shot, violation)
			}
		}
		if width := eval[int64](b, "document.documentElement.scrollWidth"); width > look.width {
			b.t.Errorf("%s: the page is %d px wide", shot, width)
		}
	}
	b.setTheme(own)
}

// runAxe checks all rules, or those of colour. Its options spare axe a report of what passed, and a search for audio that no page has.
const runAxe = `axe.run({runOnly: %t ? undefined : ["color-contrast", "link-in-text-block"], resultTypes: ["violations"], selectors: false, preload: false})
	.then((result) => result.violations.map((v) => v.id + ": " + v.nodes[0].html.slice(0, 200) + "\n" + v.nodes[0].failureSummary))`

// findsNewTextLooks reports whether any text is shown in a way that this audit has not met: in another colour, on other
// backgrounds, or on the other side of the sizes that need less contrast. If none is, the rules of colour have nothing new to judge.
const findsNewTextLooks = `(() => {
	const before = textLooks.size;
	for (const e of document.body.querySelectorAll("*")) {
		if (!e.checkVisibility() || !(e.value || [...e.childNodes].some((node) => node instanceof Text && node.data.trim()))) continue;
		const {color, fontSize, fontWeight, textDecorationLine} = getComputedStyle(e), size = parseFloat(fontSize);
		const look = [color, textDecorationLine, size >= 24 || size >= 18.66 && fontWeight >= 700];
		for (let under = e; under; under = under.parentElement) {
			const {backgroundColor, opacity} = getComputedStyle(under);
			if (backgroundColor !== "rgba(0, 0, 0, 0)" || opacity !== "1") look.push(backgroundColor, opacity);
		}
		textLooks.add(look.join());
	}
	return textLooks.size > before;
})()`

// setTheme returns once the colours have stopped changing.
func (b *tab) setTheme(theme string) {
	b.t.Helper()
	eval[bool](b, `document.documentElement.dataset.theme = %q;
		document.getAnimations().forEach((a) => a instanceof CSSTransition && a.finish());
		new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))`, theme)
}

// shoot saves the whole page as NAME.png, if GRILLA_SHOTS names a folder.
func (b *tab) shoot(name string) {
	b.t.Helper()
	if folder := os.Getenv("GRILLA_SHOTS"); folder != "" {
		b.must(os.MkdirAll(folder, 0o755))
		b.must(os.WriteFile(filepath.Join(folder, name+".png"), run(b, chromedp.FullScreenshot(100)), 0o644))
	}
}

// untoldKey matches a message's key, which shows in place of a message that is missing.
var untoldKey = func() *regexp.Regexp {
	files, _ := filepath.Glob("../locale/messages/*.en.toml")
	for i, file := range files {
		files[i] = strings.TrimSuffix(filepath.Base(file), ".en.toml")
	}
	return regexp.MustCompile(`(` + strings.Join(files, "|") + `)\.[a-z_]{4,}`)
}()
