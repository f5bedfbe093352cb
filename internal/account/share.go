package account

import "time"

// Share lets whoever has its token read one job's report, masked, for a time.
type Share struct {
	ID, JobID            string
	TokenHash            string
	CreatedAt, ExpiresAt time.Time
}

// Caller returns whoever has the token.
func (s Share) Caller() Caller {
	return Caller{Share: &s, Credential: Credential{ID: "share:" + s.ID}}
}
