package hub

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

const (
	commit = "0123456789abcdef0123456789abcdef01234567"
	config = "{}\n"
	// configID is from git hash-object.
	configID = "0967ef424bce6791893e9a57bb952f80fd536e93"
)

var (
	weights       = bytes.Repeat([]byte("0123456789"), 100_000)
	weightsDigest = fmt.Sprintf("%x", sha256.Sum256(weights))
	pinned        = Repo{"owner/model", commit}
	both          = []string{"config.json", "model.bin"}
)

// A fakeHub answers as the hub does: a small file through a redirect of its own,
// a large one through another host. As a mirror, it serves both directly.
type fakeHub struct {
	*httptest.Server
	store  *httptest.Server
	mirror bool
	// tamper, if set, may answer a request in the hub's or the store's place.
	tamper func(w http.ResponseWriter, r *http.Request) bool

	mu       sync.Mutex
	requests []*http.Request
}

func newFakeHub(t *testing.T) *fakeHub {
	h := new(fakeHub)
	h.Server, h.store = httptest.NewServer(h), httptest.NewServer(h)
	t.Cleanup(h.Close)
	t.Cleanup(h.store.Close)
	return h
}

func (h *fakeHub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.mu.Lock()
	h.requests = append(h.requests, r)
	h.mu.Unlock()
	if h.tamper != nil && h.tamper(w, r) {
		return
	}
	name := path.Base(r.URL.Path)
	content, etag, location := []byte(config), configID, "/stored/"+name
	if name == "model.bin" {
		content, etag, location = weights, weightsDigest, h.store.URL+location
	}
	switch {
	case !slices.Contains(both, name):
		if !h.mirror {
			w.Header().Set("X-Error-Code", "EntryNotFound")
		}
		http.NotFound(w, r)
		return
	case strings.HasPrefix(r.URL.Path, "/stored/"):
		w.Header().Set("ETag", `"the store's own"`)
	case h.mirror:
		w.Header().Set(commitHeader, commit)
		w.Header().Set("ETag", `W/"`+etag+`"`)
	default:
		w.Header().Set(commitHeader, commit)
		w.Header().Set(linkedETagHeader, `"`+etag+`"`)
		if name == "model.bin" {
			w.Header().Set(linkedSizeHeader, strconv.Itoa(len(content)))
		}
		http.Redirect(w, r, location, http.StatusFound)
		return
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}

func isForWeights(r *http.Request) bool {
	return r.Method == http.MethodGet && r.URL.Path == "/stored/model.bin"
}

// onWeights has handle answer the first few requests for the large file's bytes.
func (h *fakeHub) onWeights(times int32, handle http.HandlerFunc) {
	h.onFirst(times, isForWeights, handle)
}

func (h *fakeHub) onFirst(times int32, matches func(*http.Request) bool, handle http.HandlerFunc) {
	var seen atomic.Int32
	h.tamper = func(w http.ResponseWriter, r *http.Request) bool {
		if !matches(r) || seen.Add(1) > times {
			return false
		}
		handle(w, r)
		return true
	}
}

func (h *fakeHub) seen() []*http.Request {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.requests)
}

// ranges lists the Range header of each request for the large file's bytes.
func (h *fakeHub) ranges() (ranges []string) {
	for _, r := range h.seen() {
		if isForWeights(r) {
			ranges = append(ranges, r.Header.Get("Range"))
		}
	}
	return ranges
}

func (h *fakeHub) client(t *testing.T) *Client {
	return &Client{Cache: t.TempDir(), Endpoint: h.URL + "/", after: atOnce}
}

func atOnce(time.Duration) <-chan time.Time { return time.After(0) }

func weightsBlob(c *Client) string {
	return filepath.Join(c.Cache, "models--owner--model", "blobs", weightsDigest)
}

// sendPart sends 100,000 bytes of what is asked for, having promised the rest.
func sendPart(w http.ResponseWriter, r *http.Request) {
	offset, _ := strconv.Atoi(strings.Trim(r.Header.Get("Range"), "bytes=-"))
	w.Header().Set("Content-Length", strconv.Itoa(len(weights)-offset))
	if offset > 0 {
		w.WriteHeader(http.StatusPartialContent)
	}
	_, _ = w.Write(weights[offset : offset+100_000])
	w.(http.Flusher).Flush()
}

func sendPartAndStall(w http.ResponseWriter, r *http.Request) {
	sendPart(w, r)
	<-r.Context().Done()
}

func send(content []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(content) }
}

func sendStatus(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

func writeFile(t *testing.T, path string, content []byte) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, content, 0o666)); err != nil {
		t.Fatal(err)
	}
}

func wantFile(t *testing.T, path string, want []byte) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) {
		t.Errorf("%s has %d bytes (%v), not the %d wanted", path, len(got), err, len(want))
	}
}

func wantModel(t *testing.T, c *Client, repo Repo) {
	t.Helper()
	got, err := c.Fetch(t.Context(), repo, both...)
	if want := (Snapshot{filepath.Join(c.Cache, "models--owner--model", "snapshots", commit), commit}); got != want || err != nil {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	wantFile(t, got.Path("config.json"), []byte(config))
	wantFile(t, got.Path("model.bin"), weights)
}

func wantFailure(t *testing.T, c *Client, repo Repo, phrases ...string) error {
	t.Helper()
	_, err := c.Fetch(t.Context(), repo, "model.bin")
	for _, phrase := range phrases {
		if err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("error %v, want one with %q", err, phrase)
		}
	}
	if isFile(weightsBlob(c)) {
		t.Error("a failed download was taken for a whole one")
	}
	return err
}

func TestFetchFillsTheStandardCache(t *testing.T) {
	for _, mirror := range []bool{false, true} {
		h := newFakeHub(t)
		h.mirror = mirror
		c := h.client(t)
		var events []string
		c.Notify = func(message string) { events = append(events, message) }
		c.Progress = func(name string, done, total int64) {
			if done == total {
				events = append(events, fmt.Sprint(name, " ", done))
			}
		}
		wantModel(t, c, Repo{Name: pinned.Name})
		wantFile(t, weightsBlob(c), weights)
		wantFile(t, filepath.Join(c.Cache, "models--owner--model", "refs", "main"), []byte(commit))

		before := len(h.seen())
		wantModel(t, c, pinned)
		wantModel(t, c, Repo{Name: pinned.Name})
		if len(h.seen()) > before {
			t.Error("a cached model used the network")
		}
		want := []string{"Downloading owner/model (1.0 MB) to " + c.Cache + ", once", "config.json 3", "model.bin 1000000"}
		if !slices.Equal(events, want) {
			t.Errorf("events %q, want %q", events, want)
		}
		for _, r := range h.seen() {
			if r.Method == http.MethodGet && strings.Contains(r.URL.Path, "/main/") {
				t.Errorf("%s is of a branch, which may have moved", r.URL)
			}
		}
	}
}

func TestTokenStaysWithTheHub(t *testing.T) {
	h := newFakeHub(t)
	c := h.client(t)
	c.Token = "secret"
	wantModel(t, c, pinned)
	for _, r := range h.seen() {
		if sent := r.Header.Get("Authorization"); (sent == "Bearer secret") != ("http://"+r.Host == h.URL) {
			t.Errorf("%s%s got the authorization %q", r.Host, r.URL, sent)
		}
	}
}

func TestFetchRecovers(t *testing.T) {
	for name, c := range map[string]struct {
		partial []byte
		times   int32
		fault   http.HandlerFunc
		ranges  []string
	}{
		"cut off often":       {nil, 6, sendPart, []string{"", "bytes=100000-", "bytes=200000-", "bytes=300000-", "bytes=400000-", "bytes=500000-", "bytes=600000-"}},
		"stalled":             {nil, 1, sendPartAndStall, []string{"", "bytes=100000-"}},
		"busy":                {nil, 2, sendStatus(http.StatusTooManyRequests), []string{"", "", ""}},
		"ended early":         {nil, 1, send(weights[:10]), []string{"", "bytes=10-"}},
		"killed earlier":      {weights[:70], 0, nil, []string{"bytes=70-"}},
		"killed at the end":   {weights, 0, nil, nil},
		"damaged part":        {[]byte("wrong"), 0, nil, []string{"bytes=5-", ""}},
		"server cannot range": {weights[:70], 1, send(weights), []string{"bytes=70-"}},
	} {
		t.Run(name, func(t *testing.T) {
			h := newFakeHub(t)
			h.onWeights(c.times, c.fault)
			client := h.client(t)
			if name == "stalled" {
				client.StallTimeout = time.Second
			}
			writeFile(t, weightsBlob(client)+".incomplete", c.partial)
			wantModel(t, client, pinned)
			if got := h.ranges(); !slices.Equal(got, c.ranges) {
				t.Errorf("asked for %q, want %q", got, c.ranges)
			}
		})
	}
}

func TestFetchNamesTheFault(t *testing.T) {
	for want, fault := range map[string]http.HandlerFunc{
		"is damaged: its hash is":       send(bytes.Repeat([]byte("x"), len(weights))),
		"is damaged":                    send(slices.Concat(weights, weights)),
		"cut off after 10 bytes":        send(weights[:10]),
		"answered 503":                  sendStatus(http.StatusServiceUnavailable),
		"answered 403 Forbidden":        sendStatus(http.StatusForbidden),
		"gave up after 5 attempts: 127": sendStatus(http.StatusBadGateway),
	} {
		h := newFakeHub(t)
		h.onWeights(100, fault)
		_ = wantFailure(t, h.client(t), pinned, "owner/model: model.bin", want)
	}
}

func TestFetchChecksWhatTheHubSays(t *testing.T) {
	for _, c := range []struct {
		status               int
		commit, etag, phrase string
	}{
		{http.StatusOK, commit, "../../elsewhere", "no hash"},
		{http.StatusOK, "../../elsewhere", weightsDigest, "no commit"},
		{http.StatusOK, strings.Repeat("f", 40), weightsDigest, "offers commit ffff"},
		{http.StatusUnauthorized, "", "", "HF_TOKEN"},
		{http.StatusNotFound, "", "", "name and revision"},
	} {
		h := newFakeHub(t)
		h.tamper = func(w http.ResponseWriter, _ *http.Request) bool {
			w.Header().Set(commitHeader, c.commit)
			w.Header().Set("ETag", c.etag)
			w.WriteHeader(c.status)
			return true
		}
		if err := wantFailure(t, h.client(t), pinned, c.phrase); errors.Is(err, fs.ErrNotExist) != (c.status == http.StatusNotFound) {
			t.Errorf("status %d gives %v", c.status, err)
		}
	}
}

func TestLackingFilesAreNamedBeforeAnyDownload(t *testing.T) {
	for _, c := range []struct {
		mirror      bool
		files, want string
	}{
		{false, "a.json model.bin", "the repository has no a.json at main"},
		{false, "model.bin a.json b.json", "the repository has no a.json and no b.json at main"},
		{true, "model.bin a.json", "the repository has no a.json at main"},
	} {
		h := newFakeHub(t)
		h.mirror = c.mirror
		_, err := h.client(t).Fetch(t.Context(), Repo{Name: pinned.Name}, strings.Fields(c.files)...)
		if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "HF_TOKEN") {
			t.Errorf("%+v: error %v", c, err)
		}
		if slices.ContainsFunc(h.seen(), func(r *http.Request) bool { return r.Method == http.MethodGet }) {
			t.Errorf("%+v: a file was downloaded", c)
		}
	}
}

func TestFetchIfReadsTheFirstFileFirst(t *testing.T) {
	for _, repo := range []Repo{pinned, {Name: pinned.Name}} {
		h := newFakeHub(t)
		c := h.client(t)
		var messages []string
		c.Notify = func(message string) { messages = append(messages, message) }
		refusal := errors.New("of no use")
		for _, verdict := range []error{refusal, refusal, nil} {
			_, err := c.FetchIf(t.Context(), repo, func(path string) error {
				wantFile(t, path, []byte(config))
				return verdict
			}, both...)
			if !errors.Is(err, verdict) || (h.ranges() == nil) != (verdict != nil) {
				t.Errorf("with the verdict %v: error %v and %d downloads of the weights", verdict, err, len(h.ranges()))
			}
		}
		if len(messages) != 1 || !strings.Contains(messages[0], "1.0 MB") {
			t.Errorf("messages %q, want the weights' size once", messages)
		}
		c.Offline = true
		wantModel(t, c, repo)
	}
}

func TestDanglingLinkIsNamedAndMended(t *testing.T) {
	c := newFakeHub(t).client(t)
	wantModel(t, c, pinned)
	shared := shareBlob(t, c)
	if err := os.Remove(shared); err != nil {
		t.Fatal(err)
	}
	snapshot := newRepoCache(c.Cache, pinned.Name).snapshot(commit)
	want := snapshot.Path("model.bin") + " is a dangling link: there is no file " + shared
	c.Offline = true
	_ = wantFailure(t, c, pinned, want)
	_ = wantFailure(t, c, Repo{Name: snapshot.Dir}, want)
	c.Offline = false
	wantModel(t, c, pinned)
}

func TestFetchChecksNames(t *testing.T) {
	h := newFakeHub(t)
	for _, name := range []string{"", "./absent", "owner/../model", "a/b/c", "owner--model"} {
		_ = wantFailure(t, h.client(t), Repo{Name: name}, "neither a folder nor")
	}
	_ = wantFailure(t, h.client(t), Repo{pinned.Name, "../../main"}, "cannot be a revision")
	_ = wantFailure(t, &Client{Endpoint: h.URL}, pinned, "HF_HOME")
	_ = wantFailure(t, &Client{Cache: t.TempDir(), Endpoint: h.Listener.Addr().String()}, pinned, "not an http")
	if len(h.seen()) > 0 {
		t.Error("a bad name reached the hub")
	}
}

func TestOfflineAdvice(t *testing.T) {
	for cause, prepare := range map[string]func(*fakeHub, *Client){
		"HF_HUB_OFFLINE": func(_ *fakeHub, c *Client) { c.Offline = true },
		"dial tcp":       func(h *fakeHub, _ *Client) { h.Close() },
		"no answer in": func(h *fakeHub, c *Client) {
			c.LookupTimeout = 50 * time.Millisecond
			h.tamper = func(_ http.ResponseWriter, r *http.Request) bool { <-r.Context().Done(); return true }
		},
	} {
		h := newFakeHub(t)
		c := h.client(t)
		prepare(h, c)
		err := wantFailure(t, c, pinned, cause, "is not in "+c.Cache)
		if !errors.Is(err, ErrOffline) {
			t.Errorf("%v is not ErrOffline", err)
		}
	}
}

func TestLocalFolder(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "config.json"), nil)
	if got, err := new(Client).Fetch(t.Context(), Repo{dir, commit}, "config.json"); got != (Snapshot{Dir: dir}) || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
	_ = wantFailure(t, new(Client), Repo{Name: dir}, dir+" needs model.bin")
}

func TestInterruptedFetchIsResumed(t *testing.T) {
	h := newFakeHub(t)
	h.onWeights(1, sendPartAndStall)
	c := h.client(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	c.Progress = func(_ string, done, _ int64) {
		if done == 100_000 {
			cancel()
		}
	}
	if _, err := c.Fetch(ctx, pinned, both...); !errors.Is(err, context.Canceled) {
		t.Fatalf("error %v, want a cancellation", err)
	}
	wantModel(t, c, pinned)
	if got, want := h.ranges(), []string{"", "bytes=100000-"}; !slices.Equal(got, want) {
		t.Errorf("asked for %q, want %q", got, want)
	}
}

// Each call opens the lock file for itself, so two calls meet as two processes do.
func TestTwoClientsShareOneDownload(t *testing.T) {
	h := newFakeHub(t)
	otherWaits := make(chan struct{})
	h.onWeights(1, func(w http.ResponseWriter, r *http.Request) {
		<-otherWaits
		send(weights)(w, r)
	})
	c := h.client(t)
	c.Notify = func(message string) {
		if message == "Waiting for another process that is downloading model.bin" {
			close(otherWaits)
		}
	}
	var group sync.WaitGroup
	for range 2 {
		group.Go(func() { wantModel(t, c, pinned) })
	}
	group.Wait()
	if got := h.ranges(); len(got) != 1 {
		t.Errorf("%d downloads, want 1", len(got))
	}
}

func TestDeletedBlobIsFetchedAgain(t *testing.T) {
	c := newFakeHub(t).client(t)
	wantModel(t, c, pinned)
	if err := os.Remove(weightsBlob(c)); err != nil {
		t.Fatal(err)
	}
	wantModel(t, c, pinned)
}

func TestDownload(t *testing.T) {
	h := newFakeHub(t)
	path := filepath.Join(t.TempDir(), "corpus", "train.json")
	file := File{URL: h.store.URL + "/stored/model.bin", Digest: weightsDigest}
	writeFile(t, path, []byte("damaged"))
	writeFile(t, path+".incomplete", weights)
	for range 2 {
		if err := new(Client).Download(t.Context(), file, path); err != nil {
			t.Fatal(err)
		}
	}
	file.Digest = configID
	if err := new(Client).Download(t.Context(), file, path); !errors.Is(err, ErrDigest) {
		t.Errorf("error %v, want ErrDigest", err)
	}
	wantFile(t, path, weights)
	if got, want := h.ranges(), []string{"bytes=1000000-", ""}; !slices.Equal(got, want) {
		t.Errorf("asked for %q, want %q", got, want)
	}
}
