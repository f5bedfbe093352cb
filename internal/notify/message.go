package notify

import (
	"context"
	"crypto/sha256"
	"embed"
	"fmt"
	"strings"
	"time"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/locale"
)

//go:embed messages
var messageFiles embed.FS

var messages = locale.MustLoad(messageFiles, "messages")

// SendTimeout bounds a push, and each stage of a conversation with an SMTP server.
const SendTimeout = 20 * time.Second

// Message is the reminders of one lease that go out together. It is made of fixed words and the steps' dates
// alone, so it holds no address or sum.
type Message struct {
	// ID is the same for every attempt, which lets the receiving side drop a repeat.
	ID       string
	Language locale.Language
	Steps    []lease.Step
	// Standing is the home's, in a few words.
	Standing string
	// URL opens the lease.
	URL string
	// UsefulFor is how long a delivery is worth waiting for.
	UsefulFor time.Duration
}

// Senders are the channels that an installation has set up.
type Senders struct {
	// PublicURL is where users reach the page.
	PublicURL string
	// Mail and Push are nil when they are off.
	Mail *Mailer
	Push *Pusher
}

// Send sends a lease's reminders over a channel. An error says nothing of the recipient, so it can be logged.
func (s Senders) Send(
	ctx context.Context, to account.Channel, l *lease.Lease, standing assess.Decision, reminders []lease.Reminder,
	now time.Time,
) error {
	m := Message{Language: l.Language, URL: LeaseURL(s.PublicURL, l)}
	m.Standing = messages.Say(l.Language, "standing", locale.Args{"label": standing.Label, "title": standing.Title})
	identity := l.ID + to.ID
	for _, r := range reminders {
		identity += r.Key()
		m.Steps = append(m.Steps, r.Step)
		m.UsefulFor = max(m.UsefulFor, r.Step.Until.AddDays(1).In(locale.Seoul).Sub(now))
	}
	m.ID = fmt.Sprintf("%.16x", sha256.Sum256([]byte(identity)))
	switch {
	case to.Kind == account.Mail && s.Mail != nil:
		return s.Mail.remind(ctx, to, m)
	case to.Kind == account.Push && s.Push != nil:
		return s.Push.remind(ctx, to, m)
	}
	return fmt.Errorf("this worker is not set up for %s", to.Kind)
}

// LeaseURL returns the address of a lease's page.
func LeaseURL(publicURL string, l *lease.Lease) string {
	return PageURL(publicURL, l.Language, "/leases/"+l.ID)
}

// PageURL returns the address of a view. What follows # is never sent to a server, so a token may be there.
func PageURL(publicURL string, lang locale.Language, view string) string {
	if lang == locale.English {
		return publicURL + "/?lang=en#" + view
	}
	return publicURL + "/#" + view
}

func (m Message) title() string {
	if len(m.Steps) == 1 {
		return m.Steps[0].Title
	}
	return messages.Say(m.Language, "title.several", locale.Args{"title": m.Steps[0].Title, "count": len(m.Steps) - 1})
}

// text lists the steps with their days, and if asked, why each matters.
func (m Message) text(withWhy bool) string {
	lines := []string{m.Standing}
	if withWhy {
		lines = append(lines, "")
	}
	for _, s := range m.Steps {
		lines = append(lines, locale.Date(m.Language, s.Due)+": "+s.Title)
		if withWhy {
			lines = append(lines, s.Why, "")
		}
	}
	return strings.Join(lines, "\n")
}
