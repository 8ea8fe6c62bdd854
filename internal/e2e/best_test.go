package e2e

import (
	"net/http"
	"strings"
	"testing"
)

func TestTheBestTimeMovesNothingWhenItArrives(t *testing.T) {
	s := serve(t)
	room := s.post("/nonogram", "puzzle", "#.\n")
	answer := make(chan struct{})
	defer close(answer)
	b := s.proxied(func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/best") && r.URL.Query().Has("won") {
			<-answer
		}
		pass.ServeHTTP(w, r)
	}).browser().speaking("es")
	b.resize(360, 640)
	b.joins(room).click(cell(0, 0))
	b.sees("#outcome", "Resuelto")
	const layout = `[...document.querySelectorAll("#next, #verdict")].map((e) => e.getBoundingClientRect().y + scrollY).join()`
	before := eval[string](b, layout)
	answer <- struct{}{}
	b.sees("#best", "Tu mejor tiempo: 0:0")
	if after := eval[string](b, layout); after != before {
		t.Errorf("the page moved from %s to %s", before, after)
	}
}
