package provider

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestRetryAfterIsReadInEachOfItsForms(t *testing.T) {
	now := time.Date(2026, time.March, 2, 9, 0, 0, 0, time.UTC)
	for _, test := range []struct {
		millis, after string
		want          time.Duration
	}{
		{"250", "9", 250 * time.Millisecond},
		{"soon", "9", 9 * time.Second},
		{"", "1.5", 1500 * time.Millisecond},
		{"", "Mon, 02 Mar 2026 09:00:30 GMT", 30 * time.Second},
		{"", "Mon, 02 Mar 2026 08:00:00 GMT", 0},
		{"", "1e30", 24 * time.Hour},
		{"-5", "NaN", 0},
		{"", "", 0},
	} {
		header := http.Header{"Retry-After-Ms": {test.millis}, "Retry-After": {test.after}}
		assert.Equal(t, test.want, statusFailure(http.StatusTooManyRequests, header, nil, now).RetryAfter, header)
	}
}
