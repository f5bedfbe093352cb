package needs

import (
	"testing"
	"time"
)

// Until asks at an interval until something that has no event to wait on is so. Unlike require.Eventually it asks on
// the test's own goroutine, so the question may use require.
func Until(t testing.TB, every time.Duration, done func() bool) {
	t.Helper()
	limit := 5 * time.Minute
	if _, isBenchmark := t.(*testing.B); isBenchmark {
		limit = 30 * time.Minute
	}
	for start := time.Now(); !done(); time.Sleep(every) {
		if time.Since(start) > limit {
			t.Fatal("gave up waiting")
		}
	}
}
