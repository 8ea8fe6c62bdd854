package e2e

import "testing"

func TestAWatcherFollowsLive(t *testing.T) {
	s := serve(t)
	player := s.browser().open("/")
	player.follow("#start-nonogram")
	room := player.live()
	watcher := s.browser().open(stateOf[roomState](s, room).WatchURL)
	watcher.live()
	player.click("#c1-2")
	player.until(`document.querySelector("#c1-2").dataset.mark === "#"`)
	watcher.until(`document.querySelector("#c1-2").dataset.mark === "#"`)
	watcher.sees("#people", "2 here")
	player.click("[popovertarget=share]")
	player.audit("share")
}
