package e2e

import (
	"strings"
	"testing"
)

func TestTheCoursePageLeadsToTheSuiteAndTheCommands(t *testing.T) {
	b := serve(t).browser().open("/")
	b.follow("#course")
	b.sees("#command-mark-put", "./grilla mark put submissions.zip --output marks.xlsx")
	if suite := eval[string](b, "fetch(document.querySelector('#suite').href).then(answer => answer.text())"); !strings.Contains(suite, "begin_tests(put)") {
		t.Errorf("the suite is %s", suite)
	}
	b.audit("course")
	b.follow("#starters")
	b.sees("#command-Python", "python3 agent.py")
}
