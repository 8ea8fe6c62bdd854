package handlers

import (
	"net/http"
	"net/url"

	"github.com/a-h/templ"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/handlers/middleware"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/classview"
)

// path returns the address by which the visitor came, with the query of one of its views.
func (r classRequest) path(view url.Values) string {
	return withQuery(views.PathOf(r.class.Ref()), view)
}

func withQuery(path string, query url.Values) string {
	if len(query) == 0 {
		return path
	}
	return path + "?" + query.Encode()
}

// formView returns the query of the view that a form was sent from.
func (r classRequest) formView() url.Values {
	view, _ := url.ParseQuery(r.FormValue("view")) // whatever does not parse is left out
	return view
}

// showClass keeps the secret link out of the address bar of whoever made the class, as their screen may be on the projector.
func showClass(r classRequest) error {
	if shown := r.class.Shown(); shown != r.class.Ref() && wantsPage(r) {
		return r.Redirect(http.StatusSeeOther, (&url.URL{Path: views.PathOf(shown), RawQuery: r.QueryString()}).String())
	}
	if who(r).Returning || wantsPage(r) { // a client that keeps no cookie has no list
		r.class.Visit(ctxOf(r))
	}
	return r.renderPage(http.StatusOK, r.QueryParams(), views.Form{})
}

func (r classRequest) renderPage(status int, view url.Values, form views.Form) error {
	r.server.limits.Guessed(r, r.class.Code(), true) // so nobody in the classroom can lock the others out
	page, err := r.page(view, r.frame(form))
	if err != nil {
		return err
	}
	visitor := visitorOf(r).view(withQuery(views.PathOf(r.class.Shown()), view))
	visitor.Projector = !r.class.IsTeacher()
	html, err := renderHTML(ctxOf(r), visitor, page)
	if err != nil {
		return err
	}
	return sendPage(r, status, html)
}

// page returns the projector by its link. By the teacher's it returns the view that a query names, or else the wall of a task.
func (r classRequest) page(view url.Values, frame classview.Frame) (templ.Component, error) {
	switch ctx := ctxOf(r); {
	case !r.class.IsTeacher():
		roster, err := r.class.Roster(ctx)
		return classview.ProjectorPage(frame, roster), err
	case view.Has("students"):
		roster, err := r.studentsByName()
		return classview.StudentsPage(frame, roster, view.Has("keys")), err
	case view.Has("student"):
		roster, student, err := r.class.Student(ctx, view.Get("student"))
		return classview.OneStudentPage(frame, roster, student), err
	case view.Has("link"):
		roster, err := r.class.Roster(ctx)
		return classview.SecretLinkPage(frame, roster, r.class.Secret()), err
	}
	wall, err := r.class.Wall(ctxOf(r), view.Get("task"))
	return classview.WallPage(frame, wall), err
}

func (r classRequest) studentsByName() (play.Roster, error) {
	roster, err := r.class.Results(ctxOf(r))
	roster.SortByName(who(r))
	return roster, err
}

func sendClassLive(r classRequest) error {
	fragments, err := r.liveFragments(r.QueryParams(), r.frame(views.Form{}))
	if err != nil {
		return err
	}
	return sendLive(r, append(fragments, views.NetworkFragments(visitorOf(r).networkState())...))
}

func (r classRequest) liveFragments(view url.Values, frame classview.Frame) ([]views.Fragment, error) {
	switch {
	case !r.class.IsTeacher():
		roster, err := r.class.Roster(ctxOf(r))
		return classview.ProjectorFragments(frame, roster), err
	case view.Has("students"):
		roster, err := r.studentsByName()
		return classview.StudentsFragments(frame, roster, view.Has("keys")), err
	}
	wall, err := r.class.Wall(ctxOf(r), view.Get("task"))
	return classview.WallFragments(frame, wall), err
}

// refused answers a browser's refused form with the view that it was sent from. Any other error, and any other client, get err.
func (r classRequest) refused(err error) error {
	if reason, refused := domain.Reason(err); refused && wantsPage(r) {
		return r.renderPage(http.StatusUnprocessableEntity, r.formView(), refusedForm(r, reason))
	}
	return err
}

// playInClass is [playMoves] for a class, whose pages poll for what the moves have changed.
func playInClass(r classRequest) error {
	forms, err := readBatch(r)
	if err != nil {
		return err
	}
	if forms == nil {
		forms = []url.Values{r.Request().Form}
	}
	moves := make([]play.ClassMove, len(forms))
	for i, fields := range forms {
		moves[i] = play.ClassMove{ID: fields.Get("move_id"), Text: moveTextIn(fields)}
		if verb, links := game.Split(moves[i].Text); verb == "add" {
			moves[i].Add = &play.TaskChoice{Links: typedLinks(links)}
			if err := readTaskSettings(&move{fields: fields}, moves[i].Add); err != nil {
				return err
			}
		}
	}
	refusals, err := r.class.PlayAll(ctxOf(r), moves)
	if err != nil {
		return err
	}
	switch refusal := reportOutcomes(r, refusals); {
	case refusal != nil:
		return r.refused(refusal)
	case fromHtmx(r):
		return r.NoContent(http.StatusOK)
	case r.formView().Has("student"): // on to their row of the list
		return r.Redirect(http.StatusSeeOther, r.path(nil)+"?students#s"+url.PathEscape(r.formView().Get("student")))
	}
	return r.Redirect(http.StatusSeeOther, r.path(r.formView()))
}

func sendClassState(r classRequest) error {
	state, err := r.class.State(ctxOf(r), views.PathOf)
	return sendJSON(r, state, err)
}

// sendClassQR answers with the QR code of the class's link, or for its teacher with that of a student's.
func sendClassQR(r classRequest) error {
	if !r.QueryParams().Has("student") {
		return r.server.sendQR(r, r.path(nil))
	}
	_, student, err := r.class.Student(ctxOf(r), r.QueryParam("student"))
	if err != nil {
		return err
	}
	return r.server.sendQR(r, views.PathOf(student.Ref))
}

func exportClass(r classRequest) error {
	file, err := r.class.Export(ctxOf(r), r.Param("format"))
	return download(r, file, err)
}

func forkClass(r classRequest) error {
	ref, err := r.class.Reuse(ctxOf(r), r.FormValue("title"), func(bytes int) error { return r.server.limits.Copy(r, bytes) })
	return r.refused(enter(r, ref, err))
}

func renameClass(r classRequest) error {
	if err := r.class.Rename(ctxOf(r), r.FormValue("name")); err != nil {
		return r.refused(err)
	}
	return goBack(r, r.path(nil))
}

func deleteClass(r classRequest) error {
	if err := r.class.Delete(ctxOf(r)); err != nil {
		return err
	}
	return goBack(r, "/")
}

func forgetClass(r classRequest) error {
	if err := r.class.Forget(ctxOf(r)); err != nil {
		return err
	}
	return goBack(r, "/rooms")
}

func relinkClass(r classRequest) error {
	ref, err := r.class.Relink(ctxOf(r))
	return leadTo(r, withQuery(views.PathOf(ref), r.formView()), err)
}

func raceStudents(r classRequest) error {
	ref, err := r.class.Race(ctxOf(r), r.FormValue("task"), r.Request().Form["student"])
	return r.refused(enter(r, ref, err))
}

func (r classRequest) frame(form views.Form) classview.Frame {
	origin := r.server.proxies.Origin(r)
	return classview.Frame{Form: form, Origin: origin, Local: middleware.Local(origin)}
}
