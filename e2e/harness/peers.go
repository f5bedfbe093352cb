package harness

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

// peer returns a command for a program in server/web/peers, which rests on someone else's implementation.
func peer(t testing.TB, name, module string, args ...string) *exec.Cmd {
	web := filepath.Join(needs.Root(t), "server", "web")
	if _, err := os.Stat(filepath.Join(web, "node_modules", module)); err != nil {
		needs.Missing(t, module+", from npm ci in server/web")
	}
	return exec.Command(needs.Program(t, "node"), append([]string{filepath.Join(web, "peers", name)}, args...)...)
}

// CalendarEvent is an event as ical.js reads it. Alarms are the local times at which it rings.
type CalendarEvent struct {
	UID, Summary, Description, Day string
	Alarms                         []string
}

// ParseCalendar reads iCalendar with a parser that shares no code with the writer.
func ParseCalendar(t testing.TB, calendar []byte) (events []CalendarEvent) {
	command := peer(t, "calendar.js", "ical.js")
	command.Stdin, command.Stderr = bytes.NewReader(calendar), t.Output()
	parsed, err := command.Output()
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(parsed, &events))
	return events
}

// StartProvider starts an OpenID Connect provider, whose client is deedcheck with the password secret. Its form
// signs in whoever is named in the field login, and declines if that is empty.
func StartProvider(t testing.TB, issuer, publicURL string) *Process {
	provider := Start(t, peer(t, "provider.js", "oidc-provider", issuer, publicURL+"/auth/callback"))
	provider.AwaitOutput(t, "listening")
	return provider
}
