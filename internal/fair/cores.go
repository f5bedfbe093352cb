package fair

import (
	"context"
	"runtime"
)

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
