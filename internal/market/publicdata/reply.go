package publicdata

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/deedcheck/deedcheck/internal/market"
)

// Failure is a look-up that got no usable answer. It holds nothing that was sent or received, so that it can be
// logged: a request's URL has the key in it, and a reply may repeat that.
type Failure struct {
	Cause market.Cause
	// Passing is set if the same request may succeed in a moment.
	Passing bool
}

func (f *Failure) Error() string { return string(f.Cause) }

var (
	errBusy       = &Failure{Cause: market.Unavailable, Passing: true}
	errKeyRefused = &Failure{Cause: market.KeyRefused}
	errBadReply   = &Failure{Cause: market.BadReply}
	errCutShort   = &Failure{Cause: market.BadReply, Passing: true}
	// ErrNothingFound is an empty answer where there should have been one.
	ErrNothingFound = &Failure{Cause: market.NothingFound}
	// ErrQuotaSpent is the failure once a day's calls are used up.
	ErrQuotaSpent = &Failure{Cause: market.QuotaSpent}
)

// item is a row of a reply, by the names of its fields.
type item map[string]string

func (i item) text(names ...string) string {
	for _, name := range names {
		if i[name] != "" {
			return i[name]
		}
	}
	return ""
}

// reply is any service's answer, in XML or JSON, without its wrappers: they differ by service and by outcome.
type reply struct {
	// head has every field outside the rows.
	head  item
	items []item
}

// rowNames are what the services call a row.
var rowNames = []string{"item", "field", "row"}

// readReply returns one page's rows and the number of rows on all pages.
func readReply(status int, body []byte) (items []item, total int, err error) {
	r := reply{head: item{}}
	switch body = bytes.TrimSpace(body); {
	case bytes.HasPrefix(body, []byte("{")):
		err = r.readJSON(body)
	case bytes.HasPrefix(body, []byte("<")):
		err = r.readXML(body)
	}
	code := r.head.text("returnReasonCode", "resultCode")
	total, uncounted := strconv.Atoi(r.head["totalCount"])
	switch succeeded := slices.Contains([]string{"", "00", "000", "INFO-0", "INFO-000"}, code); {
	case status == http.StatusOK && err == nil && succeeded && uncounted == nil:
		return r.items, total, nil
	case status == http.StatusOK && err == nil && (code == "03" || !succeeded && strings.HasPrefix(code, "INFO-")):
		return nil, 0, nil
	case len(r.items) > 0:
		return nil, 0, errCutShort
	}
	return nil, 0, failureOf(status, code, string(body))
}

// failures go by names before numbers, on which the gateway's own documents disagree.
var failures = []struct {
	names    *regexp.Regexp
	codes    []string
	statuses []int
	failure  *Failure
}{
	{regexp.MustCompile(`(?i)PER_SECOND|rate limit`), []string{"23"}, nil, errBusy},
	{regexp.MustCompile(`(?i)LIMITED_NUMBER|quota|OVER_REQUEST`), []string{"22"}, nil, ErrQuotaSpent},
	{
		regexp.MustCompile(`(?i)KEY_IS_|_KEY\b|ACCESS_DENIED|DEADLINE_HAS|_IP_|Unauthorized|Forbidden`),
		[]string{"20", "21", "29", "30", "31", "32"}, []int{401, 403}, errKeyRefused,
	},
	{
		regexp.MustCompile(`(?i)TIME_?OUT|APPLICATION_ERROR|DB_ERROR|HTTP_ERROR|SYSTEM_ERROR`),
		[]string{"01", "02", "04", "05"}, []int{408, 429, 500, 502, 503, 504}, errBusy,
	},
}

func failureOf(status int, code, body string) *Failure {
	for _, f := range failures {
		if f.names.MatchString(body) {
			return f.failure
		}
	}
	for _, f := range failures {
		if slices.Contains(f.codes, code) || code == "" && slices.Contains(f.statuses, status) {
			return f.failure
		}
	}
	if status >= http.StatusInternalServerError || status == http.StatusOK && code == "" {
		return errCutShort
	}
	return errBadReply
}

func (r *reply) readJSON(body []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(body))
	// Some IDs have 22 digits.
	decoder.UseNumber()
	var document any
	err := decoder.Decode(&document)
	r.walk("", document, r.head)
	return err
}

func (r *reply) walk(name string, value any, into item) {
	switch value := value.(type) {
	case nil:
	case []any:
		for _, element := range value {
			r.walk(name, element, into)
		}
	case map[string]any:
		if slices.Contains(rowNames, name) {
			into = item{}
			r.items = append(r.items, into)
		}
		for name, field := range value {
			r.walk(name, field, into)
		}
	default:
		into[name] = strings.TrimSpace(fmt.Sprint(value))
	}
}

func (r *reply) readXML(body []byte) error {
	decoder := xml.NewDecoder(bytes.NewReader(body))
	into, text := r.head, ""
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			if text = ""; slices.Contains(rowNames, token.Name.Local) {
				into = item{}
				r.items = append(r.items, into)
			}
		case xml.CharData:
			text += string(token)
		case xml.EndElement:
			name := token.Name.Local
			into[name], text = cmp.Or(strings.TrimSpace(text), into[name]), ""
			if slices.Contains(rowNames, name) {
				into = r.head
			}
		}
	}
}
