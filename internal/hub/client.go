// Package hub downloads files, and keeps models from the Hugging Face Hub in the
// cache that its other clients use. A download is resumed where it stopped,
// checked against its hash, and only then given its name.
package hub

import (
	"cmp"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// A Client is safe for concurrent use if its callbacks are. The zero Client can
// Download; to Fetch, it needs a Cache and an Endpoint.
type Client struct {
	// Cache is the folder of the models.
	Cache string
	// Endpoint is the hub's URL.
	Endpoint string
	// Token is sent to the endpoint's scheme, host and port, and nowhere else.
	Token string
	// Offline keeps Fetch from using the network.
	Offline bool
	// LookupTimeout is how long the hub may take to describe a file, and
	// StallTimeout how long a download may go without a byte. Zero is a default.
	LookupTimeout, StallTimeout time.Duration

	// Notify, if set, gets a line for the user: what is about to be downloaded
	// and its size, a retry, or a wait for another process.
	Notify func(message string)
	// Progress, if set, is called as a file's bytes arrive. total is 0 if unknown.
	Progress func(name string, done, total int64)

	// after, if set, replaces time.After for the pauses between attempts.
	after func(time.Duration) <-chan time.Time
}

// FromEnvironment returns a client set up by the variables that huggingface_hub reads.
func FromEnvironment() *Client {
	userHome, _ := os.UserHomeDir() // without one, Fetch asks for HF_HOME
	folder := func(variable, parent, name string) string {
		path := os.Getenv(variable)
		if rest, found := strings.CutPrefix(path, "~/"); found {
			path, parent, name = "", userHome, rest
		}
		if path != "" || parent == "" {
			return path
		}
		return filepath.Join(parent, name)
	}
	home := folder("HF_HOME", folder("XDG_CACHE_HOME", userHome, ".cache"), "huggingface")
	savedToken, _ := os.ReadFile(folder("HF_TOKEN_PATH", home, "token")) // most users have none
	return &Client{
		Cache:         folder("HF_HUB_CACHE", home, "hub"),
		Endpoint:      cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"),
		Token:         strings.TrimSpace(cmp.Or(os.Getenv("HF_TOKEN"), string(savedToken))),
		Offline:       isTrue(os.Getenv("HF_HUB_OFFLINE")),
		LookupTimeout: seconds(os.Getenv("HF_HUB_ETAG_TIMEOUT")),
		StallTimeout:  seconds(os.Getenv("HF_HUB_DOWNLOAD_TIMEOUT")),
	}
}

func isTrue(s string) bool {
	switch strings.ToLower(s) {
	case "1", "on", "yes", "true":
		return true
	}
	return false
}

// seconds returns 0, the default, for anything but a whole number.
func seconds(s string) time.Duration {
	n, _ := strconv.ParseUint(s, 10, 32)
	return time.Duration(n) * time.Second
}

func (c *Client) notify(message string) {
	if c.Notify != nil {
		c.Notify(message)
	}
}
