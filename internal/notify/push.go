package notify

import (
	"context"
	"crypto/ecdh"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	webpush "github.com/SherClockHolmes/webpush-go"

	"github.com/deedcheck/deedcheck/internal/account"
)

// The ways in which a subscription can be of no use.
var (
	ErrUnknownPushService = errors.New("the endpoint is not at a known push service")
	ErrBadPushKeys        = errors.New("the subscription's keys are not valid")
	// ErrUnsubscribed means that the browser has dropped it.
	ErrUnsubscribed = errors.New("the subscription has ended")
)

// Pusher sends Web Push messages. A browser names the address to post to, so only known services are ever called.
type Pusher struct {
	services []*url.URL
	key      *ecdh.PrivateKey
	contact  string
}

// NewPusher takes the origins of the push services, whose host may begin with "*.". The secret becomes the key by
// which they know this installation, so it must never change.
func NewPusher(services []string, publicURL, secret string) (*Pusher, error) {
	seed := sha256.Sum256([]byte(secret))
	key, err := ecdh.P256().NewPrivateKey(seed[:])
	if err != nil {
		return nil, fmt.Errorf("make the Web Push key: %w", err)
	}
	_, host, _ := strings.Cut(publicURL, "://")
	p := &Pusher{key: key, contact: "https://" + host}
	for _, service := range services {
		origin, err := url.Parse(service)
		if err != nil || origin.Host == "" || strings.Trim(origin.Path, "/") != "" {
			return nil, fmt.Errorf("--push-services: %q is not an origin such as https://*.push.apple.com", service)
		}
		p.services = append(p.services, origin)
	}
	return p, nil
}

// PublicKey is what a browser subscribes with.
func (p *Pusher) PublicKey() string {
	return base64.RawURLEncoding.EncodeToString(p.key.PublicKey().Bytes())
}

// Check says why nothing could be sent to a subscription, if so.
func (p *Pusher) Check(c account.Channel) error {
	endpoint, err := url.Parse(c.Address)
	if err != nil || endpoint.User != nil || !slices.ContainsFunc(p.services, func(service *url.URL) bool {
		suffix, wild := strings.CutPrefix(service.Host, "*.")
		return endpoint.Scheme == service.Scheme &&
			(endpoint.Host == service.Host && !wild || wild && strings.HasSuffix(endpoint.Host, "."+suffix))
	}) {
		return ErrUnknownPushService
	}
	point, _ := base64.RawURLEncoding.DecodeString(strings.TrimRight(c.Keys.P256dh, "="))
	auth, _ := base64.RawURLEncoding.DecodeString(strings.TrimRight(c.Keys.Auth, "="))
	if _, err := ecdh.P256().NewPublicKey(point); err != nil || len(auth) != 16 {
		return ErrBadPushKeys
	}
	return nil
}

// maxPushSeconds is the longest that push services hold a message for a phone that is off.
const maxPushSeconds = 28 * 24 * 60 * 60

// paddedSize leaves room for RFC 8291's 103 bytes. The library's own 4,096 are too many for Firefox on Android.
func paddedSize(body []byte) uint32 { return uint32(len(body)+103)/512*512 + 512 }

func (p *Pusher) remind(ctx context.Context, to account.Channel, m Message) error {
	// The list may have changed since the browser subscribed.
	if err := p.Check(to); err != nil {
		return err
	}
	body, err := json.Marshal(map[string]string{"id": m.ID, "title": m.title(), "body": m.text(false), "url": m.URL})
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, SendTimeout)
	defer cancel()
	response, err := webpush.SendNotificationWithContext(ctx, body,
		&webpush.Subscription{Endpoint: to.Address, Keys: webpush.Keys{P256dh: to.Keys.P256dh, Auth: to.Keys.Auth}},
		&webpush.Options{
			HTTPClient: directClient, Subscriber: p.contact, Topic: m.ID, RecordSize: paddedSize(body),
			TTL:            min(int(m.UsefulFor.Seconds()), maxPushSeconds),
			VAPIDPublicKey: p.PublicKey(), VAPIDPrivateKey: base64.RawURLEncoding.EncodeToString(p.key.Bytes()),
		})
	if err != nil {
		return errors.New("reach the push service: " + unanswered(err))
	}
	defer response.Body.Close()
	switch status := response.StatusCode; {
	case status == http.StatusNotFound, status == http.StatusGone:
		return ErrUnsubscribed
	case status/100 != 2:
		return fmt.Errorf("the push service answered %d", status)
	}
	return nil
}
