package live

import (
	"bytes"
	"compress/gzip"
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"
)

// randomKeys look like Functions keys.
func randomKeys() []string {
	random := rand.NewChaCha8([32]byte{})
	keys := make([]string, 300)
	for i := range keys {
		raw := make([]byte, 40)
		_, _ = random.Read(raw)
		keys[i] = base64.StdEncoding.EncodeToString(raw)
	}
	return keys
}

func escaped(format string, isEscaped func(c byte) bool) func(string) string {
	return func(key string) string {
		var text strings.Builder
		for _, c := range []byte(key) {
			if isEscaped(c) {
				fmt.Fprintf(&text, format, c)
			} else {
				text.WriteByte(c)
			}
		}
		return text.String()
	}
}

func encodings() map[string]func(string) string {
	all := map[string]func(string) string{
		"as sent":        func(key string) string { return key },
		"named entities": strings.NewReplacer("+", "&plus;", "/", "&sol;", "=", "&equals;").Replace,
		"form-decoded":   strings.NewReplacer("+", " ").Replace,
		"URL-safe":       strings.NewReplacer("+", "-", "/", "_", "=", "").Replace,
		"capitals":       strings.ToUpper,
		"wrapped":        func(key string) string { return key[:9] + "\r\n  " + key[9:30] + `\n` + key[30:] },
		"UTF-16":         escaped("%c\x00", func(byte) bool { return true }),
		"hexadecimal":    func(key string) string { return hex.EncodeToString([]byte(key)) },
		"base64":         func(key string) string { return base64.URLEncoding.EncodeToString([]byte(key)) },
		"base64, escaped": func(key string) string {
			return url.QueryEscape(base64.StdEncoding.EncodeToString([]byte("k=" + key)))
		},
		"base32": func(key string) string { return base32.StdEncoding.EncodeToString([]byte(key)) },
		"reversed": func(key string) string {
			reversed := []byte(key)
			slices.Reverse(reversed)
			return string(reversed)
		},
		"compressed": func(key string) string {
			var packed bytes.Buffer
			w := gzip.NewWriter(&packed)
			_, _ = w.Write([]byte(key))
			_ = w.Close()
			return base64.StdEncoding.EncodeToString(packed.Bytes())
		},
	}
	for _, format := range []string{
		`\u%04X`, `\\\\u%04x`, `\x%02x`, "%%%02x", "%%25%02X", "&#x%X;", "&#%d;", "&amp;#%d;", "=%02X", "_x%04X_", `\u{%x}`,
	} {
		all["punctuation as "+format] = escaped(format, func(c byte) bool { return !isAlphanumeric(c) })
		all["all as "+format] = escaped(format, func(byte) bool { return true })
	}
	all["a list of bytes"] = escaped("%d, ", func(byte) bool { return true })
	all["a dump"] = escaped("0x%02X ", func(byte) bool { return true })
	return all
}

func TestAKeyIsRemovedInAnyEncoding(t *testing.T) {
	for _, key := range randomKeys() {
		secrets := newSecrets([]string{key})
		for name, encode := range encodings() {
			got := secrets.Redact("The key '" + encode(key) + "' is wrong.")
			// What may remain is the escapes at either end, and the ends of a base64 group.
			rest := strings.NewReplacer("The key '", "", "' is wrong.", "", redacted, "").Replace(got)
			allowed := len(encode(key)) - len(encode(strings.Trim(key, "+/="))) + 12
			if !strings.HasPrefix(got, "The key '") || !strings.HasSuffix(got, "wrong.") || len(rest) > max(allowed, 16) {
				t.Errorf("%s of %s: got %q", name, key, got)
			}
		}
	}
}

func TestAPartOfAKeyIsRemoved(t *testing.T) {
	for _, key := range randomKeys() {
		for _, part := range []string{key[:20], key[17:41], key[32:]} {
			// The first few characters of a part from the middle can remain.
			if got := newSecrets([]string{key}).Redact(part + "..."); len(strings.ReplaceAll(got, redacted, "")) > 10 {
				t.Errorf("%s of %s: got %q", part, key, got)
			}
		}
	}
}

func TestOrdinaryTextIsKept(t *testing.T) {
	const text = `orders_get_order_status GetCustomerOrderStatusByWarehouseAndDeliveryDateV2 reads a test of the token.
https://contoso-orders-prod-westeurope.azurewebsites.net/api/v2/orders/3f2504e0-4f89-11d3-9a0c-0305e82c3301/lines
{"traceId":"00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01","at":"2026-03-01T10:20:30.1234567+01:00"}
e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855 ^[0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[0-9a-fA-F]{12}$
Microsoft.AspNetCore.Authentication.JwtBearer.JwtBearerHandler.HandleAuthenticateAsync 在本地 development 环境`
	for _, key := range append(randomKeys(), "local-development-key", "test-token", "abc", "gett") {
		if got := newSecrets([]string{key}).Redact(text); got != text {
			t.Errorf("%s: got %s", key, got)
		}
	}
}

func TestCredentialsInTheAddress(t *testing.T) {
	e, err := NewEndpoint("https://ada:pass%2Bword@example.com/mcp?api-version=2026-01-01&code=a%2Bb1&api_key=word", Options{})
	if err != nil {
		t.Fatal(err)
	}
	got := e.Secrets.Redact("2026-01-01 pass+word a+b1 word words")
	if want := "2026-01-01 [redacted] [redacted] [redacted] words"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestALongQueryValueIsHiddenWhateverItsName(t *testing.T) {
	const key, version = "q7Zr+Lm2/Xc9Vb4Nw8Kd+Ty5Hs1Gf6J=", "2026-01-01-preview"
	for _, query := range []string{"jwt=" + key, "x=" + key, "x=" + strings.ReplaceAll(key, "+", "%2B"), key} {
		e, err := NewEndpoint("https://example.com/mcp?v="+version+"&"+query, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := e.Secrets.Redact(key + " for " + version); got != "[redacted] for [redacted]" {
			t.Errorf("%s: the message is %q", query, got)
		}
		saved := e.Secrets.redactDocument(parseJSON("reply", `["`+key+`", "`+version+`"]`), e.Secrets.redactDistinctive).Text
		if saved != `["[redacted]", "`+version+`"]` {
			t.Errorf("%s: the reply is %s", query, saved)
		}
	}
}
