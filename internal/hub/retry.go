package hub

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"sync"
	"time"
)

const (
	firstPause = 500 * time.Millisecond
	// The hub counts requests over five minutes, and gives the time left in whole seconds.
	rateWindow     = 5 * time.Minute
	roundingMargin = time.Second
	longestPause   = rateWindow + roundingMargin

	maxAttempts = 5
	// maxSilentAttempts is for a server that has never answered, which is more
	// often a dead network than a passing fault.
	maxSilentAttempts = 2
)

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
		pause := min(max(firstPause<<(failures-1), transient.pause), longestPause)
		c.notify(fmt.Sprintf("%s: %v; trying again in %v", name, err, pause))
		if err := c.wait(ctx, pause); err != nil {
			return err
		}
	}
}

func (c *Client) wait(ctx context.Context, pause time.Duration) error {
	after := time.After
	if c.after != nil {
		after = c.after
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-after(pause):
		return nil
	}
}

// spentQuota matches a RateLimit header such as "resolvers";r=0;t=55, in which no
// requests remain and more come in 55 seconds.
var spentQuota = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`;\s*r\s*=\s*0\s*;\s*t\s*=\s*(\d+)`) })

// askedPause returns how long the server wants to be left alone, or 0.
func askedPause(response *http.Response) time.Duration {
	quota := spentQuota().FindStringSubmatch(response.Header.Get("RateLimit"))
	if quota != nil && response.StatusCode == http.StatusTooManyRequests {
		return seconds(quota[1]) + roundingMargin
	}
	return seconds(response.Header.Get("Retry-After"))
}
