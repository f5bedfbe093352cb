// Package account says who uses the service. An owner has jobs, documents and a quota, and a credential
// proves that a request is an owner's. It does no I/O.
package account

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"time"
)

// OwnerKind is a sort of owner.
type OwnerKind string

// The sorts of owner. A tenant who signs in stays anonymous: no name is asked for.
const (
	Anonymous    OwnerKind = "anonymous"
	Organisation OwnerKind = "organisation"
)

// Owner is who jobs and documents belong to.
type Owner struct {
	// ID is that of its first credential. Webhooks show it.
	ID   string
	Kind OwnerKind
	// Name is an organisation's.
	Name string
	// DailyQuota is the number of analyses a day; 0 is unlimited. An anonymous owner's follows the
	// gateway's setting.
	DailyQuota int
}

// CredentialKind is a sort of credential.
type CredentialKind string

// The sorts of credential.
const (
	Cookie CredentialKind = "cookie"
	Key    CredentialKind = "key"
	// Recovery is the token of a link that lets another browser in.
	Recovery CredentialKind = "recovery"
	// Handover is that of a link that does so once, and soon.
	Handover CredentialKind = "handover"
	// OIDC is an identity at a provider. Its secret is the issuer and the subject.
	OIDC CredentialKind = "oidc"
)

// Credential is a secret that stands for an owner. The secret itself is never stored.
type Credential struct {
	// ID is the kind, a colon and a name that is safe to show. The audit trail has it.
	ID         string
	Kind       CredentialKind
	SecretHash string
	Revoked    bool
	CreatedAt  time.Time
	Limits
}

// Caller is who sent a request: an owner, by one of its credentials, or someone with a share link.
type Caller struct {
	Owner      Owner
	Credential Credential
	// Share is nil unless the caller came by one. It then has no owner.
	Share *Share
	// Network is a keyed hash of the client's address. It is empty for API keys; anonymous callers
	// are counted by it too, because a new cookie costs nothing.
	Network string
	// FairKey is whose turn their slow work takes. It is too short to tell who they are.
	FairKey string
	Bounds  Bounds
}

// Hash returns what is stored in place of a token. Tokens are long and random, so a fast hash is enough.
func Hash(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

// Hash returns what is stored in place of a credential's secret.
func (k CredentialKind) Hash(secret string) string {
	if k == Cookie {
		// Schema 1 kept only this much of a cookie's hash.
		return Hash(secret)[:32]
	}
	return Hash(secret)
}

// New returns the credential of this kind that a secret stands for.
func (k CredentialKind) New(secret string, now time.Time) Credential {
	hash := k.Hash(secret)
	return Credential{ID: k.ID(hash[:32]), Kind: k, SecretHash: hash, CreatedAt: now}
}

// ID returns the ID of the credential of this kind with that name.
func (k CredentialKind) ID(name string) string {
	return string(k) + ":" + name
}

// Name returns the credential's ID without its kind, as `deedcheck keys` shows it.
func (c Credential) Name() string {
	return strings.TrimPrefix(c.ID, c.Kind.ID(""))
}

// NewVisitor returns the anonymous caller whom a cookie stands for, if it has not been seen before.
func NewVisitor(cookie string, now time.Time) Caller {
	credential := Cookie.New(cookie, now)
	return Caller{Owner: Owner{ID: credential.ID, Kind: Anonymous}, Credential: credential}
}

// NewKey returns an API key and its secret.
func NewKey(limits Limits, now time.Time) (key Credential, secret string) {
	name := strings.ToLower(rand.Text()[:10])
	secret = "dck_" + name + "_" + rand.Text()
	return Credential{ID: Key.ID(name), Kind: Key, SecretHash: Key.Hash(secret), CreatedAt: now, Limits: limits}, secret
}

// IsOrganisation goes by an owner's ID, which is that of its first credential.
func IsOrganisation(ownerID string) bool { return strings.HasPrefix(ownerID, Key.ID("")) }
