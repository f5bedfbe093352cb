package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"cloud.google.com/go/civil"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/market"
	"github.com/deedcheck/deedcheck/internal/market/lookup"
	"github.com/deedcheck/deedcheck/internal/store"
)

type estimateCommand struct {
	Comparables bool            `help:"Also print the sales that each estimate rests on."`
	Language    locale.Language `default:"ko" enum:"ko,en" help:"Language of the reason for declining: ko or en."`
}

type question struct {
	Address   string         `json:"address"`
	Housing   market.Housing `json:"housing"`
	Area      float64        `json:"area"`
	LandArea  float64        `json:"landArea"`
	Floor     int            `json:"floor"`
	BuiltYear int            `json:"builtYear"`
	AsOf      civil.Date     `json:"asOf"`
}

// declined is the line printed in place of an estimate.
type declined struct {
	Price   *int64        `json:"price"`
	Reason  market.Reason `json:"reason"`
	Message string        `json:"message"`
}

// Run answers every line, so that the answers stay in step with the questions. A bad one makes the exit code 1.
func (c estimateCommand) Run(ctx context.Context, prices *pricesCommand) error {
	return prices.Store.withStore(ctx, store.ToWrite, func(db *store.Store) (status error) {
		out := json.NewEncoder(os.Stdout)
		out.SetEscapeHTML(false)
		lines := bufio.NewScanner(transform.NewReader(os.Stdin, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
		for number := 1; lines.Scan(); number++ {
			if strings.TrimSpace(lines.Text()) == "" {
				continue
			}
			var answer any
			if q, err := readQuestion(lines.Bytes()); err != nil {
				answer = declined{Reason: "bad_question", Message: fmt.Sprintf("line %d: %v", number, err)}
				status = exitCode(1)
			} else if answer, err = c.answer(ctx, db, q); err != nil {
				return err
			}
			if err := out.Encode(answer); err != nil {
				return err
			}
		}
		return cmp.Or(lines.Err(), status)
	})
}

func readQuestion(line []byte) (q question, err error) {
	kinds := []market.Housing{market.Apartment, market.Villa, market.Officetel, market.House}
	switch err = json.Unmarshal(line, &q); {
	case err != nil:
		return q, err
	case !slices.Contains(kinds, q.Housing):
		return q, fmt.Errorf("housing is %q, and must be apartment, villa, officetel or house", q.Housing)
	case q.Address == "":
		return q, errors.New("address is missing")
	case q.Area <= 0:
		return q, errors.New("area must be the 전용면적 in ㎡, or a house's 연면적, above 0")
	case q.BuiltYear != 0 && (q.BuiltYear < 1800 || q.BuiltYear > 2200):
		return q, fmt.Errorf("builtYear is %d, and must be a year of four digits", q.BuiltYear)
	}
	return q, nil
}

func (c estimateCommand) answer(ctx context.Context, db *store.Store, q question) (any, error) {
	home := market.Home{
		Address: address.Parse(q.Address), Housing: q.Housing, Area: q.Area, Floor: q.Floor, BuiltYear: q.BuiltYear,
	}
	if q.Housing == market.House {
		home.Floor, home.LandArea = 0, q.LandArea
	}
	asOf := cmp.Or(q.AsOf, locale.Day(db.Now()))
	sales, err := lookup.Sales(ctx, db, home, asOf)
	estimate, reason := home.Estimate(sales, asOf)
	if estimate == nil {
		return declined{Reason: reason, Message: reason.In(c.Language)}, err
	}
	if !c.Comparables {
		estimate.Comparables = nil
	}
	return estimate, err
}
