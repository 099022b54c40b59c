package models

import (
	"cmp"

	"github.com/sentigraph/sentigraph/internal/hub"
)

// Downloads say where encoders come from and are kept. What is left empty is taken
// from the environment, as Hugging Face's own clients take it.
type Downloads struct {
	// Cache is the folder of the encoders, and Endpoint the hub's URL.
	Cache, Endpoint string
	// Offline keeps the network from being used.
	Offline bool
	// Notify gets a line for the user: what is about to be downloaded and its size,
	// a retry, or a wait for another process.
	Notify func(message string)
	// Progress is called as a file's bytes arrive. total is 0 if it is not known.
	Progress func(name string, done, total int64)
}

// ErrOffline is the cause of an error about an encoder that is not in the cache,
// where the network may not be used.
var ErrOffline = hub.ErrOffline

// WithDownloads changes how encoders are fetched.
func WithDownloads(d Downloads) Option {
	return func(o *options) {
		o.hub.Cache, o.hub.Endpoint = cmp.Or(d.Cache, o.hub.Cache), cmp.Or(d.Endpoint, o.hub.Endpoint)
		o.hub.Offline = o.hub.Offline || d.Offline
		o.hub.Notify, o.hub.Progress = d.Notify, d.Progress
	}
}
