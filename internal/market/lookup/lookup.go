// Package lookup gathers what is known of a home beyond its documents: the deals that were imported, and with keys,
// what the government's services answer. A service that fails becomes a notice. Only the database can fail a look-up.
package lookup

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/market"
	"github.com/deedcheck/deedcheck/internal/market/publicdata"
	"github.com/deedcheck/deedcheck/internal/metrics"
	"github.com/deedcheck/deedcheck/internal/store"
)

// TimeLimit is how long one home's look-up waits for the services. What they have not answered by then is a notice.
const TimeLimit = 45 * time.Second

// Config is an installation's access to the services. The zero value asks none.
type Config struct {
	publicdata.Config
	// DailyQuota is in requests to each dataset, and Rate in requests a second, for all workers together.
	DailyQuota int
	Rate       float64
}

// AsksServices reports whether any key is set.
func (c Config) AsksServices() bool { return c.Key != "" || c.VWorldKey != "" }

// Finder looks homes up.
type Finder struct {
	Config
	Store   *store.Store
	Metrics *metrics.Metrics
	Log     *slog.Logger
}

// search is one look-up.
type search struct {
	Finder
	services *publicdata.Services
	// asking ends at the TimeLimit. The database has the caller's context.
	asking context.Context
	home   market.Home
	// codes are the place's, today's first. Without them nothing is asked.
	codes []address.Code
	found market.Market
}

// Reach is how far a look-up goes.
type Reach string

// The reaches.
const (
	Stored   Reach = ""
	Services Reach = "services"
	// Unanswered is Stored, after an attempt to reach the services that did not end.
	Unanswered Reach = "unanswered"
)

// Find looks a home up as of a day.
func (f Finder) Find(ctx context.Context, home market.Home, asOf civil.Date, reach Reach) (market.Market, error) {
	if reach != Services {
		f.Config = Config{}
	}
	asking, stop := context.WithTimeout(ctx, TimeLimit)
	defer stop()
	s := &search{
		Finder: f, asking: asking, home: home,
		services: &publicdata.Services{Config: f.Config.Config, Before: f.waitForTurn, After: f.record},
		found:    market.Market{AsOf: asOf, Deposits: []market.Deposit{}},
	}
	if reach == Unanswered {
		s.fail(market.Sales, context.DeadlineExceeded)
	}
	if err := s.findCodes(ctx); err != nil {
		return s.found, err
	}
	// These take a few requests and the sales many, so these go first. They need a lot's numbers and a door.
	lot, _, _ := home.Address.Lot.Numbers()
	if s.codes != nil && lot > 0 && (home.Housing == market.House || home.Address.Unit.Number != "") {
		s.findOfficialPrice()
		s.findBuilding()
	}
	err := s.findDeals(ctx)
	return s.found, cmp.Or(ctx.Err(), err)
}

// findCodes prefers the code service, since an imported file may have been overtaken.
func (s *search) findCodes(ctx context.Context) error {
	if !s.AsksServices() || s.home.Address.Lot == "" {
		return nil
	}
	s.found.FetchedAt = s.Store.Now().In(locale.Seoul).Truncate(time.Second)
	region := s.home.Address.Region
	codes, err := s.Store.Codes(ctx, region.City)
	if err != nil {
		return err
	}
	// With VWorld's key alone, only the official price depends on the code.
	lost, failure := market.Official, error(publicdata.ErrNothingFound)
	if s.Key != "" {
		current, err := s.services.Code(s.asking, region)
		if err == nil {
			s.codes = append([]address.Code{current}, slices.DeleteFunc(codes, func(c address.Code) bool {
				return !region.Is(c.Region) || c.Digits == current.Digits
			})...)
			return nil
		}
		lost, failure = market.PlaceCode, err
	}
	if s.codes = address.CodesOf(region, codes); s.codes == nil {
		s.fail(lost, failure)
	}
	return nil
}

func (s *search) findOfficialPrice() {
	// An officetel has no 공시가격.
	if s.VWorldKey == "" || s.home.Housing == market.Officetel {
		return
	}
	price, err := s.services.OfficialPrice(s.asking, s.codes, s.home, s.found.AsOf.Year)
	if !s.fail(market.Official, err) {
		s.found.OfficialPrice = &price
		s.cite(market.Official, market.VWorld)
	}
}

func (s *search) findBuilding() {
	if s.Key == "" {
		return
	}
	building, err := s.services.Building(s.asking, s.codes[0], s.home)
	s.fail(market.BuildingFact, err)
	if building != (market.Building{}) {
		s.found.Building, s.home.BuiltYear = &building, cmp.Or(building.ApprovedOn.Year, s.home.BuiltYear)
		s.cite(market.BuildingFact, market.Hub)
	}
}

func (s *search) cite(fact market.Fact, origin market.Origin) {
	source := market.Source{Fact: fact, Origin: origin, Date: locale.Day(s.found.FetchedAt)}
	s.found.Sources = append(s.found.Sources, source)
}

// fail makes a notice of an error, and reports whether there was one.
func (s *search) fail(fact market.Fact, err error) bool {
	if err == nil {
		return false
	}
	cause := causeOf(err)
	s.found.Notices = append(s.found.Notices, market.Notice{Fact: fact, Cause: cause})
	s.Log.Warn("a look-up failed", "fact", fact, "cause", cause)
	return true
}

func causeOf(err error) market.Cause {
	if failure, ok := errors.AsType[*publicdata.Failure](err); ok {
		return failure.Cause
	}
	return market.Unavailable
}

// waitForTurn keeps all workers together within the quotas.
func (f Finder) waitForTurn(ctx context.Context, dataset string) error {
	wait, err := f.Store.BookRequest(ctx, dataset, f.DailyQuota, time.Duration(float64(time.Second)/f.Rate))
	if errors.Is(err, store.ErrQuotaExceeded) {
		return publicdata.ErrQuotaSpent
	} else if err != nil {
		return err
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(wait):
		return nil
	}
}

func (f Finder) record(ctx context.Context, dataset string, err error) {
	result := "ok"
	if err != nil {
		result = string(causeOf(err))
	}
	f.Metrics.LookUpRequests.WithLabelValues(dataset, result).Inc()
	if errors.Is(err, publicdata.ErrQuotaSpent) {
		if err := f.Store.SpendQuota(ctx, dataset, f.DailyQuota); err != nil {
			f.Log.Warn("other workers will find the quota spent by themselves", "error", err)
		}
	}
}

// Within returns Find with its reach set.
func (f Finder) Within(reach Reach) func(context.Context, market.Home, civil.Date) (market.Market, error) {
	return func(ctx context.Context, home market.Home, asOf civil.Date) (market.Market, error) {
		return f.Find(ctx, home, asOf, reach)
	}
}
