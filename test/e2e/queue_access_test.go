//go:build nats && unix

package e2e

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nkeys"
)

// selfSigned returns a certificate for loopback that serves a server, a client and
// as their authority, and its key.
func selfSigned(t *testing.T) files {
	public, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	template := &x509.Certificate{
		NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, IsCA: true, BasicConstraintsValid: true,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	must(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	must(t, err)
	return files{
		"cert.pem": string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})),
		"key.pem":  string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})),
	}
}

type identity struct {
	nkeys.KeyPair
	public, seed string
}

func newIdentity(t *testing.T, kind nkeys.PrefixByte) identity {
	pair, err := nkeys.CreatePair(kind)
	must(t, err)
	public, _ := pair.PublicKey()
	seed, _ := pair.Seed()
	return identity{pair, public, string(seed)}
}

// vouch returns the JWT that an identity issues for another.
func (i identity) vouch(t *testing.T, subject identity, claims args) string {
	claims["version"] = 2
	payload, err := json.Marshal(args{"iss": i.public, "sub": subject.public, "iat": time.Now().Unix(), "nats": claims})
	must(t, err)
	encode := base64.RawURLEncoding.EncodeToString
	signed := encode([]byte(`{"typ":"JWT","alg":"ed25519-nkey"}`)) + "." + encode(payload)
	signature, err := i.Sign([]byte(signed))
	must(t, err)
	return signed + "." + encode(signature)
}

func TestQueueCredentialsAndTLS(t *testing.T) {
	t.Parallel()
	operator, system := newIdentity(t, nkeys.PrefixByteOperator), newIdentity(t, nkeys.PrefixByteAccount)
	account, user := newIdentity(t, nkeys.PrefixByteAccount), newIdentity(t, nkeys.PrefixByteUser)
	unlimited := args{"subs": -1, "data": -1, "payload": -1, "conn": -1, "disk_storage": -1, "streams": -1, "consumer": -1}
	keys := newFolder(t, selfSigned(t))
	keys.writeAll(files{"user.nk": user.seed + "\n", "user.creds": fmt.Sprintf(
		"-----BEGIN NATS USER JWT-----\n%s\n------END NATS USER JWT------\n\n-----BEGIN USER NKEY SEED-----\n%s\n------END USER NKEY SEED------\n",
		account.vouch(t, user, args{"type": "user", "subs": -1, "data": -1, "payload": -1}), user.seed)})

	// The worker signs in by the variables, and the ingest by the URL and flags.
	type way struct{ config, env, userinfo, flags string }
	each(t, map[string]way{
		"password": {`authorization {user: ann, password: "sesame/1"}`, "NATS_USER=ann NATS_PASSWORD=sesame/1", "ann:sesame%2F1@", ""},
		"token":    {`authorization {token: sesame}`, "NATS_TOKEN=sesame", "sesame@", ""},
		"nkey":     {`authorization {users: [{nkey: ` + user.public + `}]}`, "NATS_NKEY=KEYS/user.nk", "", "--queue-nkey KEYS/user.nk"},
		"creds": {
			fmt.Sprintf("operator: %q\nsystem_account: %s\nresolver: MEMORY\nresolver_preload: {%[2]s: %q, %s: %q}",
				operator.vouch(t, operator, args{"type": "operator"}), system.public, operator.vouch(t, system, args{"type": "account"}),
				account.public, operator.vouch(t, account, args{"type": "account", "limits": unlimited})),
			"NATS_CREDS=KEYS/user.creds", "", "--queue-creds KEYS/user.creds",
		},
		"tls": {
			`tls {cert_file: "KEYS/cert.pem", key_file: "KEYS/key.pem", ca_file: "KEYS/cert.pem", verify: true}`,
			"NATS_CA=KEYS/cert.pem NATS_CERT=KEYS/cert.pem NATS_KEY=KEYS/key.pem", "", "--queue-ca KEYS/cert.pem --queue-cert KEYS/cert.pem --queue-key KEYS/key.pem",
		},
	}, func(t *testing.T, c way) {
		place := strings.NewReplacer("KEYS", keys.root).Replace
		b, w, elsewhere := newBroker(t, place(c.config)), gated(t, manySources(1)), gated(t, files{"tools/seen/open": ""})
		_, refusal := w.run(1, "ingest", "--queue", "nats://ann:wrong-sesame@"+b.address)
		contains(t, refusal, "cannot connect to "+b.url())

		elsewhere.env = strings.Fields(place(c.env))
		hand := b.hire(elsewhere, "--trust")
		run := b.begin(w, append(strings.Fields(place(c.flags)), "--queue", "nats://"+c.userinfo+b.address)...)
		equal(t, "counts", run.outcome(0).tally(), counts{"created": 1})
		lacks(t, refusal+hand.stderr.String()+run.stderr.String(), "sesame", user.seed)
	})
}
