package publicdata

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// The services' own addresses.
const (
	defaultURL       = "https://apis.data.go.kr"
	defaultVWorldURL = "https://api.vworld.kr"
)

// Config says where the services are. One without its key is not asked.
type Config struct {
	Key, URL string
	// VWorldDomain is the address that was registered with VWorldKey.
	VWorldKey, VWorldURL, VWorldDomain string
	// Backoff is the wait before a second attempt, and doubles. It is a second if 0.
	Backoff time.Duration
}

// Services asks the government's services.
type Services struct {
	Config
	// Before is called before each request, and may hold it back or refuse it. After is told how it went.
	Before func(ctx context.Context, dataset string) error
	After  func(ctx context.Context, dataset string, err error)
}

const (
	attempts       = 3
	requestTimeout = 15 * time.Second
	maxReplyBytes  = 32 << 20
	// maxPages is far more than a district's month or a building takes. It stops a service that ignores a filter.
	maxPages = 30
)

// client follows no redirect, which would carry the key to another host.
var client = &http.Client{
	Timeout:       requestTimeout,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// request is for all the pages of one answer. Each dataset has a quota of its own.
type request struct {
	dataset, url string
	query        url.Values
	pageSize     int
}

// portal returns a request to data.go.kr. It issues a key both plain and escaped, and either may be given.
func (s *Services) portal(dataset, path string, pageSize int, query url.Values) request {
	key := strings.TrimSpace(s.Key)
	if plain, err := url.PathUnescape(key); err == nil {
		key = plain
	}
	query.Set("serviceKey", key)
	return request{dataset, strings.TrimSuffix(cmp.Or(s.URL, defaultURL), "/") + path, query, pageSize}
}

// all pages to the end, or gives a *Failure.
func (s *Services) all(ctx context.Context, r request) (all []item, err error) {
	r.query.Set("numOfRows", strconv.Itoa(r.pageSize))
	for page := 1; page <= maxPages; page++ {
		r.query.Set("pageNo", strconv.Itoa(page))
		items, total, err := s.page(ctx, r)
		switch all = append(all, items...); {
		case err != nil:
			return nil, err
		case len(all) >= total && (page == 1 || len(items) > 0):
			return all, nil
		case len(items) == 0, total > maxPages*r.pageSize:
			return nil, errBadReply
		}
	}
	return nil, errBadReply
}

func (s *Services) page(ctx context.Context, r request) (items []item, total int, err error) {
	wait := cmp.Or(s.Backoff, time.Second)
	for attempt := 1; ; attempt++ {
		if err := s.Before(ctx, r.dataset); err != nil {
			return nil, 0, err
		}
		items, total, err = get(ctx, r)
		s.After(ctx, r.dataset, err)
		if failure, failed := errors.AsType[*Failure](err); !failed || !failure.Passing || attempt == attempts {
			return items, total, err
		}
		select {
		case <-ctx.Done():
			return nil, 0, err
		case <-time.After(wait):
			wait *= 2
		}
	}
}

// get drops net/http's errors, which quote the URL.
func get(ctx context.Context, r request) (items []item, total int, err error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, r.url+"?"+r.query.Encode(), nil)
	if err != nil {
		return nil, 0, errBadReply
	}
	// The gateway blocks a request that lacks either.
	req.Header.Set("User-Agent", "deedcheck")
	req.Header.Set("Accept", "*/*")
	response, err := client.Do(req)
	if err != nil {
		return nil, 0, errBusy
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if err != nil {
		return nil, 0, errBusy
	}
	return readReply(response.StatusCode, body)
}
