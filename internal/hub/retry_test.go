package hub

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"testing"
	"time"
)

func sendRefusal(code int, rateLimit, retryAfter string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("RateLimit", rateLimit)
		w.Header().Set("Retry-After", retryAfter)
		w.WriteHeader(code)
	}
}

func TestPauseIsWhatTheServerAsks(t *testing.T) {
	for _, c := range []struct {
		code                  int
		rateLimit, retryAfter string
		want                  time.Duration
	}{
		{429, `"resolvers";r=0;t=255`, "", 256 * time.Second},
		{429, `"api" ; r = 0 ; t = 55`, "7", 56 * time.Second},
		{429, `"api";r=0;t=99999999999999999999`, "", 301 * time.Second},
		{429, `"api";r=10;t=55`, "7", 7 * time.Second},
		{429, "soon", "", firstPause},
		{503, `"api";r=0;t=55`, "", firstPause},
		{503, "", "120", 120 * time.Second},
	} {
		for _, method := range []string{http.MethodHead, http.MethodGet} {
			h := newFakeHub(t)
			h.onFirst(1, func(r *http.Request) bool { return r.Method == method }, sendRefusal(c.code, c.rateLimit, c.retryAfter))
			client := h.client(t)
			var pauses []time.Duration
			client.after = func(pause time.Duration) <-chan time.Time {
				pauses = append(pauses, pause)
				return atOnce(pause)
			}
			wantModel(t, client, pinned)
			if !slices.Equal(pauses, []time.Duration{c.want}) {
				t.Errorf("%s, %+v: paused for %v", method, c, pauses)
			}
		}
	}
}

func TestPauseCanBeInterrupted(t *testing.T) {
	h := newFakeHub(t)
	h.onWeights(1, sendRefusal(http.StatusTooManyRequests, `"api";r=0;t=300`, ""))
	c := h.client(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	c.after = func(time.Duration) <-chan time.Time {
		cancel()
		return nil
	}
	if _, err := c.Fetch(ctx, pinned, both...); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v, want a cancellation", err)
	}
}
