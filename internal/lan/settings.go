package lan

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"net/netip"
	"os"
	"time"
)

// Settings is what a server that was started by hand keeps for its next start. They are in a file beside the
// database and not in it, so that a second start can read them, and so that a restored backup opens no server.
type Settings struct {
	Port int `json:"port"`
	// Key lets a browser of this computer open the server to the network.
	Key       string    `json:"key"`
	OpenUntil time.Time `json:"open_until,omitzero"`
	// The address that was chosen. Its interface outlasts it, when the network hands out another.
	IP        netip.Addr `json:"ip,omitzero"`
	Interface string     `json:"interface,omitempty"`

	file string
}

// Load reads the settings in a file. If there is none, or it is damaged, they are those of a first start.
func Load(file string) (Settings, error) {
	data, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Settings{}, err
	}
	var s Settings
	if json.Unmarshal(data, &s) != nil || s.Key == "" {
		s = Settings{Key: rand.Text()}
	}
	s.file = file
	return s, nil
}

// Save replaces the file whole, and lets only its owner read the key.
func (s Settings) Save() error {
	if s.file == "" {
		return nil
	}
	data, err := json.Marshal(s)
	if err == nil {
		err = os.WriteFile(s.file+".new", append(data, '\n'), 0o600)
	}
	if err != nil {
		return err
	}
	return os.Rename(s.file+".new", s.file)
}
