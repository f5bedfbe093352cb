package server

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/notify"
	"github.com/deedcheck/deedcheck/internal/signin"
)

func (s *Server) routes() (http.Handler, error) {
	e := echo.New()
	e.HTTPErrorHandler = s.answerError
	e.IPExtractor = s.clientAddress()
	guards, err := s.browserGuards()
	if err != nil {
		return nil, err
	}
	e.Use(s.observe, recoverPanics)
	e.Use(guards...)

	e.Match(reads, "/healthz", func(c echo.Context) error { return succeed(c, http.StatusOK, health{Status: "ok"}) })
	e.Match(reads, "/readyz", s.ready)
	e.GET("/metrics", echo.WrapHandler(s.metrics.Handler()))
	addStaticRoutes(e, s.page)

	api, allow := e.Group("/api/deed"), newRateLimiter(s.config.RequestRate)
	as := s.withCaller(allow)
	api.POST("/upload", as(s.upload))
	api.POST("/analyze", as(s.analyze))
	api.POST("/samples/:file", as(s.trySample))
	api.GET("/allowance", as(s.allowance))
	api.GET("/amount", as(echoAmount))
	api.GET("/jobs", as(s.listJobs))
	api.GET("/jobs/:id", as(s.withJob(s.getJob)))
	api.DELETE("/jobs/:id", as(s.withJob(s.deleteJob)))
	api.GET("/jobs/:id/stream", as(s.streamJob))
	api.PATCH("/jobs/:id/options", as(s.withJob(s.setOptions)))
	api.POST("/jobs/:id/approve", as(s.withJob(s.approve)))
	api.POST("/jobs/:id/cancel", as(s.withJob(s.cancel)))
	api.POST("/jobs/:id/reanalyze", as(s.withJob(s.reanalyze)))
	api.POST("/jobs/:id/files", as(s.withJob(s.refile)))
	api.GET("/jobs/:id/questions", as(s.withJob(s.questions)))
	api.GET("/jobs/:id/changes", as(s.withJob(s.changes)))
	api.PUT("/jobs/:id/changes", as(s.withJob(s.keepChanges)))
	api.GET("/jobs/:id/readings/:reading/pages/:page", as(s.withJob(s.pageImage)))
	api.POST("/jobs/:id/shares", as(s.withJob(s.createShare)))
	api.GET("/jobs/:id/shares", as(s.withJob(s.listShares)))
	api.DELETE("/jobs/:id/shares/:share", as(s.withJob(s.revokeShare)))

	api.POST("/leases", as(s.createLease))
	api.GET("/leases", as(s.listLeases))
	api.GET("/leases/:id", as(s.withLease(s.getLease)))
	api.PATCH("/leases/:id", as(s.withLease(s.patchLease)))
	api.DELETE("/leases/:id", as(s.withLease(s.deleteLease)))
	api.POST("/leases/:id/copies", as(s.withLease(s.addCopy)))
	api.POST("/leases/:id/renewals", as(s.withLease(s.renewLease)))
	api.GET("/leases/:id/calendar.ics", as(s.withLease(s.downloadCalendar)))
	api.POST("/leases/:id/feed", as(s.withLease(s.createFeed)))
	api.DELETE("/leases/:id/feed", as(s.withLease(s.deleteFeed)))

	api.GET("/account", as(s.getAccount))
	api.GET("/account/export", as(s.export))
	api.POST("/account/mail", as(s.addMailbox))
	api.DELETE("/account/channels/:channel", as(s.deleteChannel))
	api.POST("/account/push", as(browsersOnly(s.addPush)))
	api.POST("/account/recovery-link", as(browsersOnly(s.createRecoveryLink)))
	api.DELETE("/account/recovery-link", as(browsersOnly(s.deleteRecoveryLink)))
	api.POST("/account/recover", as(browsersOnly(s.recoverAccount)))
	api.POST("/account/sign-out", as(browsersOnly(s.signOut)))
	api.POST("/account/sign-out-others", as(browsersOnly(s.signOutOthers)))
	api.DELETE("/account", as(browsersOnly(s.deleteAccount)))
	if s.config.SignIn != nil {
		e.GET("/auth/sign-in", as(browsersOnly(s.beginSignIn)))
		e.GET(signin.CallbackPath, as(browsersOnly(s.finishSignIn)))
	}

	byToken := s.tokenGuards(allow)
	e.Match(reads, sharePath+":token", s.sharePage, byToken)
	api.GET("/shared/:token", s.shared, byToken)
	e.Match(reads, feedPath+":token", s.feed, byToken)
	api.POST("/confirm/:token", s.confirmMailbox, byToken)
	e.GET(notify.UnsubscribePath+":token", s.offerToUnsubscribe, byToken)
	e.POST(notify.UnsubscribePath+":token", s.unsubscribe, byToken)
	return e, nil
}
