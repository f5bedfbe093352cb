package server

import (
	"math"
	"net/http"
	"sync"

	"github.com/labstack/echo/v4/middleware"
	"golang.org/x/time/rate"

	"github.com/deedcheck/deedcheck/internal/locale"
)

// burstSeconds is how many seconds' worth of requests may come at once.
const burstSeconds = 3

func newRateLimiter(perSecond float64) (allow func(key string) bool) {
	if perSecond <= 0 {
		return func(string) bool { return true }
	}
	buckets := middleware.NewRateLimiterMemoryStoreWithConfig(middleware.RateLimiterMemoryStoreConfig{
		Rate: rate.Limit(perSecond), Burst: int(math.Ceil(burstSeconds * perSecond)),
	})
	return func(key string) bool {
		allowed, err := buckets.Allow(key)
		return allowed && err == nil
	}
}

func rateLimited() error {
	return reject(http.StatusTooManyRequests, "RATE_LIMITED", nil).retryAfter(1)
}

// streamCounts is how many streams each caller has open on this gateway.
type streamCounts struct {
	mu   sync.Mutex
	open map[string]int
}

// admitStream counts a stream until release is called.
func (s *Server) admitStream(who caller) (release func(), err error) {
	counts, key := &s.streams, who.limitKey()
	counts.mu.Lock()
	defer counts.mu.Unlock()
	if limit := s.config.MaxStreams; limit > 0 && counts.open[key] >= limit {
		return nil, reject(http.StatusTooManyRequests, "TOO_MANY_STREAMS", locale.Args{"limit": limit})
	}
	counts.open[key]++
	s.metrics.OpenStreams.Inc()
	return func() {
		counts.mu.Lock()
		defer counts.mu.Unlock()
		s.metrics.OpenStreams.Dec()
		if counts.open[key]--; counts.open[key] == 0 {
			delete(counts.open, key)
		}
	}, nil
}
