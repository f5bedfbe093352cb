package account

import "time"

// Share lets whoever has its token read one job's report, masked, for a time.
type Share struct {
	ID, JobID            string
	TokenHash            string
	CreatedAt, ExpiresAt time.Time
}
