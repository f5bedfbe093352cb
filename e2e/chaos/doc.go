// Package chaos tests deedcheck as an organisation runs it: two gateways, two workers, a Temporal
// server and PostgreSQL, as in docker-compose.yml but as local processes on loopback.
//
// TestNothingIsLost kills and pauses each of them while scripted users work, and then holds the database, Temporal's
// records, the webhooks and what the users saw against one another. `make chaos` runs it at full size.
// The tests start a PostgreSQL cluster of their own, since they kill it.
package chaos
