// Package hub downloads files, and keeps models from the Hugging Face Hub in the
// cache that its other clients use. A download is resumed where it stopped,
// checked against its hash, and only then given its name.
package hub

import "time"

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
	// NoSymlinks keeps symbolic links out of the cache.
	NoSymlinks bool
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
	// disk, if set, replaces the operating system's links and locks.
	disk fileSystem
}

func (c *Client) notify(message string) {
	if c.Notify != nil {
		c.Notify(message)
	}
}
