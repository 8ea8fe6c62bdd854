package e2e

import (
	"strings"
	"testing"
)

func TestPicturedTheCoursePageLeadsToTheSuiteAndTheCommands(t *testing.T) {
	b := serve(t).browser().open("/")
	b.follow("#course")
	for _, brief := range []string{"put", "robots", "retroscreen"} { // none overwrites another's marks
		b.sees("#command-mark-"+brief, "./grilla mark "+brief+" submissions.zip --output "+brief+"-marks.xlsx --feedback "+brief+"-feedback")
	}
	if suite := eval[string](b, "fetch(document.querySelector('#suite').href).then(answer => answer.text())"); !strings.Contains(suite, "begin_tests(put)") {
		t.Errorf("the suite is %s", suite)
	}
	eval[bool](b, `(document.querySelector("section:has(#command-mark-put)").scrollIntoView({block: "center"}), true)`)
	b.picture("course-marking", "section:has(#command-mark-put)")
	b.audit("course")
	b.follow("#starters")
	b.sees("#command-Python", "python3 agent.py")
}
