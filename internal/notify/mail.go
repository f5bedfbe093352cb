package notify

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	netmail "net/mail"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"github.com/wneessen/go-mail"
	"golang.org/x/net/idna"
	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// UnsubscribePath is followed by a token. A POST to it unsubscribes.
const UnsubscribePath = "/api/deed/unsubscribe/"

// Mailer sends mail through one SMTP server.
type Mailer struct {
	client    *mail.Client
	from      *netmail.Address
	publicURL string
	// secret signs the unsubscribe tokens, which go into every mail and so cannot be kept as hashes.
	secret string
}

// NewMailer takes a server as smtp:// (STARTTLS is required), smtps:// or smtp+plain://, with an optional user,
// password and port.
func NewMailer(server, from, publicURL, secret string) (*Mailer, error) {
	target, err := url.Parse(server)
	if err != nil {
		// The error would quote the password.
		target = &url.URL{}
	}
	options, known := map[string][]mail.Option{
		"smtp":       {mail.WithPort(587), mail.WithTLSPolicy(mail.TLSMandatory)},
		"smtps":      {mail.WithPort(465), mail.WithSSL()},
		"smtp+plain": {mail.WithPort(25), mail.WithTLSPolicy(mail.NoTLS)},
	}[target.Scheme]
	if !known || target.Hostname() == "" {
		return nil, errors.New("--smtp-url must be smtp://, smtps:// or smtp+plain://, then a host")
	}
	if port, err := strconv.Atoi(target.Port()); err == nil {
		options = append(options, mail.WithPort(port))
	}
	if password, _ := target.User.Password(); target.User != nil {
		options = append(options, mail.WithSMTPAuth(mail.SMTPAuthAutoDiscover),
			mail.WithUsername(target.User.Username()), mail.WithPassword(password))
	}
	m := &Mailer{publicURL: publicURL, secret: secret}
	if m.from, err = netmail.ParseAddress(from); err != nil {
		return nil, fmt.Errorf("--mail-from must be an address such as deedcheck <noreply@example.com>: %w", err)
	}
	m.client, err = mail.NewClient(target.Hostname(), append(options, mail.WithTimeout(SendTimeout))...)
	if err != nil {
		return nil, fmt.Errorf("--smtp-url: %w", err)
	}
	return m, nil
}

// maxMailbox is the longest that SMTP carries.
const maxMailbox = 254

// ParseMailbox reads one address as people type or paste it.
func ParseMailbox(typed string) (string, bool) {
	typed = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, norm.NFKC.String(typed))
	parsed, err := netmail.ParseAddress(strings.TrimPrefix(strings.TrimSpace(typed), "mailto:"))
	if err != nil {
		return "", false
	}
	local, domain, _ := strings.Cut(parsed.Address, "@")
	domain, err = idna.Lookup.ToASCII(domain)
	plain := !strings.ContainsFunc(local, func(r rune) bool { return r > '~' || r <= ' ' || r == '"' })
	mailbox := local + "@" + domain
	return mailbox, err == nil && plain && strings.Contains(domain, ".") && len(mailbox) <= maxMailbox
}

// Confirm asks a mailbox's holder whether they want reminders.
func (m *Mailer) Confirm(ctx context.Context, mailbox, token string, lang locale.Language) error {
	link := PageURL(m.publicURL, lang, "/confirm/"+token)
	return m.send(ctx, mail.NewMsg(), mailbox, messages.Say(lang, "confirm.subject", nil),
		messages.Say(lang, "confirm.body", locale.Args{"link": link}))
}

func (m *Mailer) remind(ctx context.Context, to account.Channel, message Message) error {
	token, msg := m.unsubscribeToken(to.ID), mail.NewMsg()
	msg.SetMessageIDWithValue(message.ID + m.from.Address[strings.LastIndex(m.from.Address, "@"):])
	msg.SetListUnsubscribe(m.publicURL + UnsubscribePath + token)
	msg.SetListUnsubscribePost()
	return m.send(ctx, msg, to.Address, message.title(), messages.Say(message.Language, "reminder.body", locale.Args{
		"steps": message.text(true), "link": message.URL,
		"unsubscribe": PageURL(m.publicURL, message.Language, "/unsubscribe/"+token),
	}))
}

func (m *Mailer) unsubscribeToken(channelID string) string {
	mac := hmac.New(sha256.New, []byte(m.secret))
	mac.Write([]byte(channelID))
	return fmt.Sprintf("%s_%.16x", channelID, mac.Sum(nil))
}

// ChannelOf returns the ID of the channel that an unsubscribe token is for.
func (m *Mailer) ChannelOf(token string) (id string, genuine bool) {
	id, _, _ = strings.Cut(token, "_")
	return id, hmac.Equal([]byte(token), []byte(m.unsubscribeToken(id)))
}

func (m *Mailer) send(ctx context.Context, msg *mail.Msg, mailbox, subject, body string) error {
	msg.FromMailAddress(m.from)
	if msg.To((&netmail.Address{Address: mailbox}).String()) != nil {
		return errors.New("the mailbox is not valid")
	}
	msg.Subject("[deedcheck] " + subject)
	msg.SetGenHeader("Auto-Submitted", "auto-generated")
	msg.SetBodyString(mail.TypeTextPlain, body)
	err := m.client.DialAndSendWithContext(ctx, msg)
	if err == nil || msg.IsDelivered() {
		// Once the server has taken it, trouble in saying goodbye is no reason to send it again.
		return nil
	}
	if refused, ok := errors.AsType[*mail.SendError](err); ok {
		// Its text quotes the recipient.
		return fmt.Errorf("SMTP failed at %s, with code %d", refused.Reason, refused.ErrorCode())
	}
	return fmt.Errorf("reach the SMTP server: %w", err)
}
