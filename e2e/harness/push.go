package harness

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/account"
)

// PushService is a push service and the browser behind it. It checks the sender's signature (RFC 8292) and decrypts
// each message (RFC 8291).
type PushService struct {
	*httptest.Server
	Keys     account.PushKeys
	Received chan Push
	// Status, unless 0, is what it answers in place of taking a message.
	Status atomic.Int32

	key  *ecdh.PrivateKey
	auth []byte
}

// Push is a decrypted message, with its headers.
type Push struct {
	ID, Title, Body, URL string
	Text                 string      `json:"-"`
	Header               http.Header `json:"-"`
}

var base64URL = base64.RawURLEncoding

// StartPushService starts one with one subscription, at any path.
func StartPushService(t testing.TB) *PushService {
	key, err := ecdh.P256().GenerateKey(rand.Reader)
	require.NoError(t, err)
	p := &PushService{key: key, auth: []byte(rand.Text()[:16]), Received: make(chan Push, 1000)}
	p.Keys = account.PushKeys{
		P256dh: base64URL.EncodeToString(key.PublicKey().Bytes()), Auth: base64URL.EncodeToString(p.auth),
	}
	p.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if status := p.Status.Load(); status != 0 {
			http.Redirect(w, r, "/elsewhere", int(status))
			return
		}
		// Firefox on Android takes no more.
		if r.ContentLength > 2800 {
			w.WriteHeader(http.StatusRequestEntityTooLarge)
			return
		}
		push, err := p.open(r)
		if assert.NoError(t, err) {
			p.Received <- push
			w.WriteHeader(http.StatusCreated)
		}
	}))
	t.Cleanup(p.Close)
	return p
}

// Subscription returns what the browser would hand to the page.
func (p *PushService) Subscription() string {
	return fmt.Sprintf(`{"endpoint":%q,"expirationTime":null,"keys":{"p256dh":%q,"auth":%q}}`,
		p.URL+"/secret-endpoint", p.Keys.P256dh, p.Keys.Auth)
}

func (p *PushService) open(r *http.Request) (Push, error) {
	push := Push{Header: r.Header}
	token, sender, _ := strings.Cut(strings.TrimPrefix(r.Header.Get("Authorization"), "vapid t="), ", k=")
	_, err := jwt.Parse(token, func(*jwt.Token) (any, error) {
		point, _ := base64URL.DecodeString(sender)
		return ecdsa.ParseUncompressedPublicKey(elliptic.P256(), point)
	}, jwt.WithAudience(p.URL), jwt.WithExpirationRequired(), jwt.WithValidMethods([]string{"ES256"}))
	body, readErr := io.ReadAll(r.Body)
	if err := errors.Join(err, readErr); err != nil {
		return push, err
	}
	if len(body) > 4096 || r.Header.Get("TTL") == "" || len(r.Header.Get("Topic")) > 32 {
		return push, errors.New("a push service would refuse its size, TTL or Topic")
	}
	plain, err := p.decrypt(body)
	if err == nil {
		push.Text = strings.TrimRight(string(plain), "\x00\x02")
		err = json.Unmarshal([]byte(push.Text), &push)
	}
	return push, err
}

func (p *PushService) decrypt(body []byte) ([]byte, error) {
	salt, senderKey, sealed := body[:16], body[21:86], body[86:]
	sender, err := ecdh.P256().NewPublicKey(senderKey)
	if err != nil {
		return nil, err
	}
	// Given a valid point and these lengths, none of the steps to the cipher can fail.
	shared, _ := p.key.ECDH(sender)
	info := "WebPush: info\x00" + string(p.key.PublicKey().Bytes()) + string(senderKey)
	secret, _ := hkdf.Key(sha256.New, shared, p.auth, info, 32)
	key, _ := hkdf.Key(sha256.New, secret, salt, "Content-Encoding: aes128gcm\x00", 16)
	nonce, _ := hkdf.Key(sha256.New, secret, salt, "Content-Encoding: nonce\x00", 12)
	block, _ := aes.NewCipher(key)
	gcm, _ := cipher.NewGCM(block)
	return gcm.Open(nil, nonce, sealed, nil)
}
