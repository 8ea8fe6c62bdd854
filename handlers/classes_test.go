package handlers

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/internal/store/pgtest"
)

func TestAClassIsRunByScriptsOnTwoReplicas(t *testing.T) {
	url := pgtest.New(t).URL(t)
	here, there := startAppOn(t, url).curl(), startAppOn(t, url).curl()
	puzzle := here.create("/nonogram", "puzzle", `{"rows": [[2]], "cols": [[1], [1]]}`)
	class := here.create("/classes", "title", "3B", "task", puzzle, "task", "http://elsewhere"+puzzle, "help", "off")
	code := stateOf[play.ClassState](there, class).Code
	own := there.create("/join/"+strings.ToLower(code), "name", "<b>Íñigo</b>")
	here.post("/join/"+code, "name", "<B>íñigo</B>").want(http.StatusUnprocessableEntity, "already called")
	task := stateOf[play.StudentState](here, own).Tasks[0].URL
	there.post(task+"/moves", "move", "hint").want(http.StatusUnprocessableEntity, "turned help off")
	there.play(task, "paint 0 0 0 1")

	here.get(class+"/live").want(http.StatusOK, "&lt;b&gt;Íñigo", "1 done")
	here.get(class+"/export/csv").want(http.StatusOK, "\ufeffstudent,task,done,progress,seconds,helps,ticks,steps\n<b>Íñigo</b>,1. Nonogram 2×1,true,1,")
	watch := stateOf[play.ClassState](here, class).Students[0].Tasks[0].WatchURL
	here.post(watch+"/moves", "move", "reset").want(http.StatusForbidden)
	here.create(class+"/moves", "move", "close")
	there.post(task+"/moves", "move", "reset").want(http.StatusUnprocessableEntity, "has closed")
	there.post("/join/"+code, "name", "Late").want(http.StatusUnprocessableEntity, "has closed")
}

func TestAWallThatHasNotChangedIsNotSentAgain(t *testing.T) {
	c := startApp(t).curl()
	class := c.create("/classes", "picture", "01")
	c = c.with("If-None-Match", c.get(class+"/live").want(http.StatusOK).header.Get("ETag"))
	c.get(class + "/live").want(http.StatusNotModified)
	c.create("/join/"+stateOf[play.ClassState](c, class).Code, "name", "Ana")
	c.get(class+"/live").want(http.StatusOK, "Ana")
}

func TestWrongCodesAreSlowedAndLockNoClassOut(t *testing.T) {
	c := startApp(t, rateLimit(2000)).curl()
	class := c.create("/classes", "picture", "01")
	code := stateOf[play.ClassState](c, class).Code
	c.get(class).want(http.StatusOK)
	refused := c.get("/join/WRONG").want(http.StatusNotFound, "No class has that code")
	for guess := 0; refused.status == http.StatusNotFound && guess < 1000; guess++ {
		refused = c.get(fmt.Sprint("/join/WRONG", guess))
	}
	refused.want(http.StatusTooManyRequests, "wrong codes")
	c.create("/join/"+code, "name", "Ana")
}

func TestSharedLinksAreNeverLocalOnANetwork(t *testing.T) {
	const network = "http://192.0.2.7:8080"
	c := startApp(t, func(c *Config, _ *play.Config) { c.Proxies.Network = func() string { return network } }).browser()
	class := c.create("/classes", "picture", "01")
	if page := c.get(stateOf[stateHead](c, class).WatchURL).want(http.StatusOK, "192.0.2.7:8080/join"); page.find("#unreachable").Length() > 0 {
		t.Error("the projector warns of a link that phones can reach")
	}
	c = startApp(t).browser()
	c.get(c.get(c.create("/classes", "picture", "01")).location()).want(http.StatusOK, "work only on this computer")
}

func TestMyRoomsAsJSONFollowsFilesNamesAndAnotherBrowser(t *testing.T) {
	a := startApp(t)
	laptop, phone := a.browser(), a.browser()
	board := laptop.upload("/robots", "almacén.txt", "R.*").location()
	drawing := phone.create("/retroscreen")
	phone.create(drawing+"/name", "name", "Plano")
	link := laptop.get("/me").find("#me-link").AttrOr("value", "")
	link = strings.TrimPrefix(link, a.url)
	laptop.get(link+"/qr.png").want(http.StatusOK, "PNG")
	phone.get(link).want(http.StatusOK, "Join them")
	phone.get("/rooms.json").want(http.StatusOK, `"total":1`)
	phone.create(link)
	phone.get("/rooms.json?q=almacen").want(http.StatusOK, `{"rooms":[{"url":"`+board+`","name":"almacén.txt","game":"robots"}]`)
	laptop.get("/rooms.json?game=retroscreen").want(http.StatusOK, `{"rooms":[{"url":"`+drawing+`","name":"Plano","game":"retroscreen"}]`)
	laptop.get("/rooms.json?game=chess").want(http.StatusUnprocessableEntity, "nonogram, robots")
	laptop.create(drawing + "/delete")
	laptop.create("/me")
	a.browser().get(link).want(http.StatusNotFound, "has been replaced")
}
