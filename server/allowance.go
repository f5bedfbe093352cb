package server

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

// allowance is what a caller should know before they upload.
type allowance struct {
	// DailyQuota and Left are nil where there is no limit.
	DailyQuota *int `json:"dailyQuota"`
	Left       *int `json:"left"`

	FileRetentionSeconds   int64 `json:"fileRetentionSeconds"`
	ReportRetentionSeconds int64 `json:"reportRetentionSeconds"`
	MakesPDF               bool  `json:"makesPdf"`
}

func (s *Server) allowance(c echo.Context, who caller) error {
	keep := s.config.Retention
	answer := allowance{
		FileRetentionSeconds:   int64(min(keep.Files, keep.Reports).Seconds()),
		ReportRetentionSeconds: int64(keep.Reports.Seconds()),
		MakesPDF:               s.config.Printer != nil,
	}
	if quota := who.Owner.DailyQuota; quota > 0 {
		left := quota
		for _, subject := range []string{who.Owner.ID, who.Network} {
			used, err := s.store.QuotaUsed(c.Request().Context(), subject)
			if err != nil {
				return err
			}
			left = min(left, max(quota-used, 0))
		}
		answer.DailyQuota, answer.Left = &quota, &left
	}
	return succeed(c, http.StatusOK, answer)
}
