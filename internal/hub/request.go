package hub

import (
	"cmp"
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
	defaultFirstPause    = 500 * time.Millisecond
	longestPause         = time.Minute
	maxRedirects         = 10
	maxAttempts          = 5
	// maxSilentAttempts is for a server that has never answered, which is more
	// often a dead network than a passing fault.
	maxSilentAttempts = 2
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
	status := &statusError{response.StatusCode, response.Request.URL.Host}
	if status.code >= http.StatusInternalServerError || status.code == http.StatusTooManyRequests || status.code == http.StatusRequestTimeout {
		return nil, &transientError{err: status, pause: seconds(response.Header.Get("Retry-After"))}
	}
	return nil, status
}

type statusError struct {
	code int
	host string
}

func (e *statusError) Error() string {
	return fmt.Sprintf("%s answered %d %s", e.host, e.code, http.StatusText(e.code))
}

func (e *statusError) Is(target error) bool {
	return target == fs.ErrNotExist && e.code == http.StatusNotFound
}

// A transientError is a failure that another attempt may not meet.
type transientError struct {
	err      error
	silent   bool          // no answer came at all
	advanced bool          // the download got further than ever before
	pause    time.Duration // the wait that the server asked for
}

func (e *transientError) Error() string { return e.err.Error() }
func (e *transientError) Unwrap() error { return e.err }

// retry repeats attempt, with growing pauses, until it ends in anything but a
// transientError or has failed too often in a row without advancing.
func (c *Client) retry(ctx context.Context, name string, attempt func() error) error {
	answered := false
	for failures := 1; ; failures++ {
		err := attempt()
		if err != nil && ctx.Err() != nil {
			return ctx.Err()
		}
		transient, found := errors.AsType[*transientError](err)
		if !found {
			return err
		}
		if transient.advanced {
			failures = 1
		}
		if answered = answered || !transient.silent; !answered && failures == maxSilentAttempts {
			return fmt.Errorf("%w (%w)", ErrOffline, err)
		}
		if failures == maxAttempts {
			return fmt.Errorf("gave up after %d attempts: %w", failures, err)
		}
		pause := min(max(cmp.Or(c.firstPause, defaultFirstPause)<<(failures-1), transient.pause), longestPause)
		c.notify(fmt.Sprintf("%s: %v; trying again in %v", name, err, pause))
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}
