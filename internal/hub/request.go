package hub

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"
)

const (
	connectTimeout       = 4 * time.Second
	defaultLookupTimeout = 10 * time.Second
	defaultStallTimeout  = 30 * time.Second
	maxRedirects         = 10
)

// ErrOffline is wrapped by the error for a file that is not on disk when the
// network is down or must not be used.
var ErrOffline = errors.New("no network")

var sharedTransport = sync.OnceValue(func() *http.Transport {
	return &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: connectTimeout}).DialContext,
		TLSHandshakeTimeout: defaultLookupTimeout,
		IdleConnTimeout:     defaultStallTimeout,
		DisableCompression:  true,
	}
})

// A tokenTransport adds the token hop by hop. net/http alone would pass it on in
// a redirect to a subdomain, another port or plain HTTP.
type tokenTransport struct{ endpoint, token string }

func (t tokenTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	hub, err := url.Parse(t.endpoint)
	if err == nil && t.token != "" && r.URL.Scheme == hub.Scheme && r.URL.Host == hub.Host {
		r = r.Clone(r.Context())
		r.Header.Set("Authorization", "Bearer "+t.token)
	}
	return sharedTransport().RoundTrip(r)
}

// request asks for the bytes of a URL from an offset on. A HEAD request ends at
// the redirect in which the hub describes a file that it stores elsewhere.
func (c *Client) request(ctx context.Context, method, address string, offset int64) (*http.Response, error) {
	r, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil || r.URL.Scheme != "http" && r.URL.Scheme != "https" {
		return nil, fmt.Errorf("%q is not an http:// or https:// address", address)
	}
	r.Header.Set("User-Agent", "sentigraph")
	r.Header.Set("Accept-Encoding", "identity")
	if offset > 0 {
		r.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	client := http.Client{
		Transport: tokenTransport{c.Endpoint, c.Token},
		CheckRedirect: func(next *http.Request, via []*http.Request) error {
			if len(via) > maxRedirects {
				return errors.New("too many redirects")
			}
			if method == http.MethodHead && next.Response.Header.Get(linkedSizeHeader) != "" {
				return http.ErrUseLastResponse
			}
			return nil
		},
	}
	response, err := client.Do(r)
	if err != nil {
		// The unwrapped error leaves out the address, which may be a signed one.
		return nil, &transientError{err: fmt.Errorf("%s: %w", r.URL.Host, errors.Unwrap(err)), silent: true}
	}
	if response.StatusCode < http.StatusBadRequest {
		return response, nil
	}
	_ = response.Body.Close() // only the status matters
	status := &statusError{response.StatusCode, response.Request.URL.Host, response.Header.Get("X-Error-Code")}
	if status.code >= http.StatusInternalServerError || status.code == http.StatusTooManyRequests || status.code == http.StatusRequestTimeout {
		return nil, &transientError{err: status, pause: askedPause(response)}
	}
	return nil, status
}

type statusError struct {
	code int
	host string
	// reason is the hub's own name for the fault, if it gave one.
	reason string
}

// errNoEntry matches the hub's answer for a file that is not in a revision that exists.
var errNoEntry = errors.New("no such file in the repository")

func (e *statusError) Error() string {
	return fmt.Sprintf("%s answered %d %s", e.host, e.code, http.StatusText(e.code))
}

func (e *statusError) Is(target error) bool {
	return target == fs.ErrNotExist && e.code == http.StatusNotFound || target == errNoEntry && e.reason == "EntryNotFound"
}
