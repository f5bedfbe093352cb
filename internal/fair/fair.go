// Package fair shares something scarce in one process among callers.
package fair

import (
	"context"
	"runtime"
	"sync"

	"golang.org/x/sync/semaphore"
)

// Gate lets so many in at once, and fewer of any one caller. A caller's others wait behind its own, not in the line
// that all share, so a newcomer waits for a few of each caller's however many they have sent.
type Gate struct {
	all  *semaphore.Weighted
	each int

	mu      sync.Mutex
	callers map[string]*caller
}

type caller struct {
	own *semaphore.Weighted
	// present counts those that are in or waiting.
	present int
}

// NewGate returns one for all at once, of which each may be one caller's.
func NewGate(all, each int) *Gate {
	return &Gate{all: semaphore.NewWeighted(int64(all)), each: each, callers: map[string]*caller{}}
}

// Do runs work in a caller's turn, unless ctx ends first.
func (g *Gate) Do(ctx context.Context, key string, work func() error) error {
	own := g.count(key, 1)
	defer g.count(key, -1)
	for _, line := range []*semaphore.Weighted{own, g.all} {
		if err := line.Acquire(ctx, 1); err != nil {
			return err
		}
		defer line.Release(1)
	}
	return work()
}

func (g *Gate) count(key string, change int) *semaphore.Weighted {
	g.mu.Lock()
	defer g.mu.Unlock()
	c := g.callers[key]
	if c == nil {
		c = &caller{own: semaphore.NewWeighted(int64(g.each))}
		g.callers[key] = c
	}
	if c.present += change; c.present == 0 {
		delete(g.callers, key)
	}
	return c.own
}

// cores is for work on pictures. Go's scheduler has no priorities, so quick work stays quick only while a core is
// free, and no caller may fill more than half. It bounds the pictures in memory too.
var cores = NewGate(max(2, runtime.GOMAXPROCS(0)), max(1, runtime.GOMAXPROCS(0)/2))

type callerKey struct{}

// For returns a context whose heavy work takes a caller's turns.
func For(ctx context.Context, key string) context.Context {
	return context.WithValue(ctx, callerKey{}, key)
}

// Heavy runs work that keeps a core busy for a while, and must not itself call Heavy. A context that is for no
// caller, as on the command line, has the machine to itself.
func Heavy(ctx context.Context, work func() error) error {
	if key, shared := ctx.Value(callerKey{}).(string); shared {
		return cores.Do(ctx, key, work)
	}
	return work()
}
