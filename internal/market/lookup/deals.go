package lookup

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"cloud.google.com/go/civil"
	"golang.org/x/sync/errgroup"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/market"
	"github.com/deedcheck/deedcheck/internal/market/publicdata"
	"github.com/deedcheck/deedcheck/internal/store"
)

// How long a fetched month is used. Deals are still being reported in the latest, and cancelled in any.
const (
	openMonths     = 3
	openMonthLife  = 24 * time.Hour
	olderMonthLife = 7 * 24 * time.Hour
)

const requestsAtOnce = 4

func (s *search) findDeals(ctx context.Context) error {
	if s.found.Reason = s.home.Unpriceable(); s.found.Reason != "" {
		return nil
	}
	sales, err := s.deals(ctx, market.Sale, market.Sales)
	if err != nil {
		return err
	}
	s.found.Estimate, s.found.Reason = s.home.Estimate(sales, s.found.AsOf)
	if s.found.Estimate == nil && s.found.Incomplete() {
		s.found.Reason = market.NotFetched
	}
	if s.home.Housing == market.House {
		return nil
	}
	leases, err := s.deals(ctx, market.Lease, market.Leases)
	s.found.Deposits = s.home.Deposits(leases, s.found.AsOf)
	return err
}

// deals returns what is stored, once the months that were missing or have expired are fetched.
func (s *search) deals(ctx context.Context, kind market.Kind, fact market.Fact) ([]market.Deal, error) {
	series := store.Series{City: s.home.Address.City, Housing: s.home.Housing, Kind: kind}
	first, last := kind.Months(s.found.AsOf)
	batches, err := s.Store.Batches(ctx, series, first, last)
	if err == nil && s.Key != "" && s.codes != nil {
		fetched, failure := s.fetch(series, batches, first, last)
		if s.fail(fact, failure); len(fetched) > 0 {
			if err := s.Store.SaveBatches(ctx, series, fetched); err != nil {
				return nil, err
			}
			batches, err = s.Store.Batches(ctx, series, first, last)
		}
	}
	s.found.Sources = append(s.found.Sources, sourcesOf(fact, batches, s.found.AsOf)...)
	return merged(batches), err
}

// fetch returns the months that it got, even with an error. It stops at the first that fails.
func (s *search) fetch(of store.Series, stored []store.Batch, first, last market.Month) ([]store.Batch, error) {
	now, district := s.Store.Now(), s.codes[0].District()
	today := market.MonthOf(locale.Day(now))
	cached := map[market.Month]store.Batch{}
	for _, b := range stored {
		if b.District == district {
			cached[b.Month] = b
		}
	}
	var (
		fetched []store.Batch
		adding  sync.Mutex
	)
	requests, ctx := errgroup.WithContext(s.asking)
	requests.SetLimit(requestsAtOnce)
	for month := min(last, today); month >= first; month-- {
		life := olderMonthLife
		if today-month < openMonths {
			life = openMonthLife
		}
		if now.Sub(cached[month].SavedAt) < life {
			continue
		}
		requests.Go(func() error {
			deals, err := s.services.Deals(ctx, s.codes[0], of.Housing, of.Kind, month)
			// Deals are cancelled, not removed. A month that has lost them all was asked for under a retired code.
			if err == nil && len(deals) == 0 && len(cached[month].Deals) > 0 {
				err = publicdata.ErrNothingFound
			}
			if err == nil {
				adding.Lock()
				defer adding.Unlock()
				fetched = append(fetched, store.Batch{Month: month, District: district, SavedAt: now, Deals: deals})
			}
			return err
		})
	}
	err := requests.Wait()
	hasDeals := func(b store.Batch) bool { return b.District == district && len(b.Deals) > 0 }
	if !slices.ContainsFunc(fetched, hasDeals) && !slices.ContainsFunc(stored, hasDeals) {
		// That is how a wrong code is answered, and it must not be kept as "no sales".
		return nil, cmp.Or[error](err, publicdata.ErrNothingFound)
	}
	return fetched, err
}

// Sales returns the stored sales that count for a home on a day. It asks no service.
func Sales(ctx context.Context, db *store.Store, home market.Home, asOf civil.Date) ([]market.Deal, error) {
	first, last := market.Sale.Months(asOf)
	batches, err := db.Batches(ctx,
		store.Series{City: home.Address.City, Housing: home.Housing, Kind: market.Sale}, first, last)
	return merged(batches), err
}

// merged takes batches in order of their months. A deal may be in a file and in the service's answer.
func merged(batches []store.Batch) []market.Deal {
	var months [][]market.Deal
	for i, b := range batches {
		if i == 0 || b.Month != batches[i-1].Month {
			months = append(months, nil)
		}
		months[len(months)-1] = market.Merge(months[len(months)-1], b.Deals)
	}
	return slices.Concat(months...)
}

// sourcesOf dates each source by its latest month, which matters most.
func sourcesOf(fact market.Fact, batches []store.Batch, asOf civil.Date) (sources []market.Source) {
	for _, origin := range []market.Origin{market.RTMS, market.Download} {
		source := market.Source{Fact: fact, Origin: origin}
		for _, b := range batches {
			if (b.District == "") != (origin == market.Download) {
				continue
			}
			source.Date = locale.Day(b.SavedAt)
			for _, d := range b.Deals {
				if d.Date.Before(asOf) && d.Date.After(source.Through) {
					source.Through = d.Date
				}
			}
		}
		if !source.Through.IsZero() {
			sources = append(sources, source)
		}
	}
	return sources
}
