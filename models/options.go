package models

import (
	"cmp"

	"github.com/sentigraph/sentigraph/internal/hub"
	"github.com/sentigraph/sentigraph/models/internal/network"
)

// An Option changes how a model is loaded.
type Option = network.Option

// WithStyle loads a model as [Model.InStyle] gives it.
func WithStyle(name string) Option { return network.WithStyle(name) }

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
	return network.WithHub(func(client *hub.Client) {
		client.Cache, client.Endpoint = cmp.Or(d.Cache, client.Cache), cmp.Or(d.Endpoint, client.Endpoint)
		client.Offline = client.Offline || d.Offline
		client.Notify, client.Progress = d.Notify, d.Progress
	})
}
