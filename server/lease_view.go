package server

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"time"

	"cloud.google.com/go/civil"
	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

type leaseDetail struct {
	LeaseID         string            `json:"leaseId"`
	HomeID          string            `json:"homeId"`
	Standing        json.RawMessage   `json:"standing"`
	Stage           terms.Stage       `json:"stage"`
	UniqueNumber    string            `json:"uniqueNumber"`
	Address         string            `json:"address"`
	Language        locale.Language   `json:"language"`
	ContractDate    civil.Date        `json:"contractDate"`
	BalanceDate     civil.Date        `json:"balanceDate"`
	EndDate         civil.Date        `json:"endDate"`
	Renewals        []lease.Renewal   `json:"renewals"`
	RenewsUntil     civil.Date        `json:"renewsUntil"`
	MayStayUntil    civil.Date        `json:"mayStayUntil,omitzero"`
	Unpaid          bool              `json:"unpaid"`
	DepositReturned bool              `json:"depositReturned"`
	Conditions      []terms.Condition `json:"conditions"`
	Steps           []lease.Step      `json:"steps"`
	NextStep        string            `json:"nextStep,omitempty"`
	Copies          []leaseCopy       `json:"copies"`
	HasFeed         bool              `json:"hasFeed"`
	Today           civil.Date        `json:"today"`
	ErasedOn        civil.Date        `json:"erasedOn"`
	CreatedAt       time.Time         `json:"createdAt"`
}

type leaseCopy struct {
	JobID        string             `json:"jobId"`
	ViewedAt     *time.Time         `json:"viewedAt,omitempty"`
	SafetyLevel  string             `json:"safetyLevel"`
	OverallLevel assess.SafetyLevel `json:"overallLevel"`
	Outcome      assess.Outcome     `json:"outcome,omitempty"`
	Changes      json.RawMessage    `json:"changes"`
}

type leaseList struct {
	Items      []leaseDetail `json:"items"`
	Pagination pagination    `json:"pagination"`
}

func (s *Server) describeLease(ctx context.Context, l *lease.Lease, lang locale.Language) (leaseDetail, error) {
	h, l, err := casefile.OpenLease(ctx, s.store, l)
	if err != nil {
		return leaseDetail{}, notFoundAs(leaseNotFound, err)
	}
	today, steps := locale.Day(s.store.Now()), l.Steps(lang)
	detail := leaseDetail{
		HomeID: h.ID, Standing: h.Standings[lang], MayStayUntil: l.MayStayUntil(), Unpaid: l.Unpaid,
		LeaseID: l.ID, Stage: l.Stage(today), UniqueNumber: l.UniqueNumber, Address: l.Address, Language: l.Language,
		ContractDate: l.ContractDate, BalanceDate: l.BalanceDate, EndDate: l.EndDate,
		Renewals: append([]lease.Renewal{}, l.Renewals...), RenewsUntil: l.RenewsUntil(), DepositReturned: l.Returned,
		Conditions: append([]terms.Condition{}, l.Options.Conditions...),
		Steps:      steps, NextStep: l.NextStep(steps, today), Copies: []leaseCopy{},
		Today: today, ErasedOn: l.ErasedOn(s.config.Retention.Leases), CreatedAt: l.CreatedAt.In(locale.Seoul),
	}
	f, err := casefile.ViewFile(ctx, s.store, l.HomeID, "")
	if err != nil {
		return detail, notFoundAs(leaseNotFound, err)
	}
	copies := f.Documents.Judged().Copies()
	for i, d := range copies {
		j := f.Member(d).Job
		shown := leaseCopy{
			JobID: j.ID, ViewedAt: j.ViewedAt, SafetyLevel: j.Verdict, Changes: f.Compared(copies[:i+1], l).In(lang),
		}
		shown.OverallLevel, shown.Outcome = overall(j)
		detail.Copies = append(detail.Copies, shown)
	}
	detail.HasFeed, err = s.store.HasFeed(ctx, l.ID)
	return detail, err
}

func (s *Server) describeLeaseAsAsked(c echo.Context, l *lease.Lease) (leaseDetail, error) {
	lang, err := shownLanguage(c, l.Language)
	if err != nil {
		return leaseDetail{}, err
	}
	return s.describeLease(c.Request().Context(), l, lang)
}

func (s *Server) showLease(c echo.Context, status int, l *lease.Lease) error {
	detail, err := s.describeLeaseAsAsked(c, l)
	if err != nil {
		return err
	}
	return succeed(c, status, detail)
}

func (s *Server) listLeases(c echo.Context, who caller) error {
	page, err := readPage(c)
	if err := cmp.Or(checkFilters(c, "page", "size"), err); err != nil {
		return err
	}
	leases, total, err := s.store.OwnLeases(c.Request().Context(), who.Owner.ID, page.offset(), page.Size)
	list := leaseList{Items: make([]leaseDetail, len(leases)), Pagination: page.of(total)}
	for i := 0; i < len(leases) && err == nil; i++ {
		list.Items[i], err = s.describeLeaseAsAsked(c, leases[i])
	}
	if err != nil {
		return err
	}
	return succeed(c, http.StatusOK, list)
}
