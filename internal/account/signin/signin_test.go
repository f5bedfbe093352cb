package signin_test

import (
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/account/signin"
)

func TestAProviderLikeKakaoIsAskedForItsKeysOnceAndSentTheSecretInTheBody(t *testing.T) {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	require.NoError(t, err)
	asked := make(chan string, 20)
	kakao := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		issuer := "http://" + r.Host
		asked <- path.Base(r.URL.Path) + r.PostFormValue("client_secret")
		// The code stands in for the nonce that a real provider would have kept.
		token, err := jwt.NewWithClaims(jwt.SigningMethodRS256, jwt.MapClaims{
			"iss": issuer, "aud": "app", "sub": "42", "nonce": r.PostFormValue("code"),
			"exp": time.Now().Add(time.Hour).Unix(),
		}).SignedString(key)
		w.Header().Set("Content-Type", "application/json")
		assert.NoError(t, errors.Join(err, json.NewEncoder(w).Encode(map[string]any{
			"issuer": issuer, "token_endpoint": issuer + "/token:", "jwks_uri": issuer + "/keys",
			"token_endpoint_auth_methods_supported": []string{"client_secret_post"},
			"keys":                                  []jose.JSONWebKey{{Key: &key.PublicKey}},
			"access_token":                          "a", "id_token": token,
		})))
	}))
	defer kakao.Close()

	provider := &signin.Provider{Issuer: kakao.URL, ClientID: "app", ClientSecret: "secret"}
	for range 2 {
		address, attempt, err := provider.Begin(t.Context())
		require.NoError(t, err)
		sent, err := url.Parse(address)
		require.NoError(t, err)
		back := url.Values{"state": sent.Query()["state"], "code": sent.Query()["nonce"]}
		subject, err := provider.Finish(t.Context(), attempt, back)
		require.NoError(t, err)
		require.Equal(t, "42", subject)
	}
	require.Len(t, asked, 4)
	assert.Equal(t, []string{"openid-configuration", "token:secret", "keys", "token:secret"},
		[]string{<-asked, <-asked, <-asked, <-asked})
}
