package server

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/account/signin"
	"github.com/deedcheck/deedcheck/internal/notify"
)

func (s *Server) routes() (*echo.Echo, error) {
	e := echo.New()
	e.HTTPErrorHandler = s.answerError
	e.IPExtractor, e.SchemeExtractor = behindProxies(s.config.TrustedProxies)
	guards, err := s.browserGuards()
	if err != nil {
		return nil, err
	}
	e.Use(s.observe, recoverPanics)
	e.Use(append(guards, s.endInOutages)...)

	e.Match(reads, "/healthz", func(c echo.Context) error { return succeed(c, http.StatusOK, health{Status: "ok"}) })
	e.Match(reads, "/readyz", Health{s.store, s.workflows}.ready)
	e.GET("/metrics", s.serveMetrics)
	addStaticRoutes(e, s.page)

	s.addAPI(e)
	return e, nil
}

// addAPI gives each route its action, and says what its subject is.
func (s *Server) addAPI(e *echo.Echo) {
	api, allow := e.Group("/api/deed"), newRateLimiter(s.config.RequestRate)
	read, steer := s.withCaller(allow, account.Read), s.withCaller(allow, account.Steer)
	erase := s.withCaller(allow, account.Delete)

	api.POST("/upload", steer(s.own(s.upload)))
	api.POST("/analyze", steer(s.own(s.analyze)))
	api.POST("/samples/:file", steer(s.own(s.trySample)))
	api.GET("/allowance", read(s.allowance))
	api.GET("/amount", read(echoAmount))
	api.GET("/jobs", read(s.own(s.listJobs)))
	api.GET("/jobs/:id", read(s.withJob(s.getJob)))
	api.DELETE("/jobs/:id", erase(s.withJob(s.deleteJob)))
	api.GET("/jobs/:id/stream", read(s.streamJob))
	api.PATCH("/jobs/:id/options", steer(s.withJob(s.setOptions)))
	api.POST("/jobs/:id/approve", steer(s.withJob(s.approve)))
	api.POST("/jobs/:id/cancel", steer(s.withJob(s.cancel)))
	api.POST("/jobs/:id/reanalyze", steer(s.withJob(s.reanalyze)))
	api.POST("/jobs/:id/files", steer(s.withJob(s.changeFiles)))
	api.GET("/jobs/:id/files/:file/thumbnail", read(s.withJob(s.thumbnail)))
	api.GET("/jobs/:id/questions", read(s.withJob(s.questions)))
	api.GET("/jobs/:id/changes", read(s.withJob(s.changes)))
	api.PUT("/jobs/:id/changes", steer(s.withJob(s.keepChanges)))
	api.GET("/jobs/:id/readings/:reading/pages/:page", read(s.withJob(s.pageImage)))
	api.GET("/jobs/:id/report.pdf", read(s.withJob(s.reportPDF)))
	api.GET("/jobs/:id/broker-statement", read(s.withJob(s.brokerStatement)))
	api.POST("/jobs/:id/shares", steer(s.withJob(s.createShare)))
	api.GET("/jobs/:id/shares", read(s.withJob(s.listShares)))
	api.DELETE("/jobs/:id/shares/:share", erase(s.withJob(s.revokeShare)))

	api.GET("/homes", read(s.own(s.listHomes)))
	api.GET("/homes/:id", read(s.withHome(s.getHome)))
	api.PATCH("/homes/:id", steer(s.withHome(s.patchHome)))
	api.DELETE("/homes/:id", erase(s.withHome(s.deleteHome)))
	api.POST("/homes/:id/renewal-check", read(s.withHome(s.checkRenewal)))
	api.POST("/homes/:id/drafts/:kind", read(s.withHome(s.writeDraft)))

	api.POST("/leases", steer(s.own(s.createLease)))
	api.GET("/leases", read(s.own(s.listLeases)))
	api.GET("/leases/:id", read(s.withLease(s.getLease)))
	api.PATCH("/leases/:id", steer(s.withLease(s.patchLease)))
	api.DELETE("/leases/:id", erase(s.withLease(s.deleteLease)))
	api.POST("/leases/:id/copies", steer(s.withLease(s.addCopy)))
	api.POST("/leases/:id/renewals", steer(s.withLease(s.renewLease)))
	api.GET("/leases/:id/calendar.ics", read(s.withLease(s.downloadCalendar)))
	api.POST("/leases/:id/feed", steer(s.withLease(s.createFeed)))
	api.DELETE("/leases/:id/feed", erase(s.withLease(s.deleteFeed)))

	api.GET("/organisation", read(s.keysOnly(s.getOrganisation)))
	api.GET("/audit", read(s.keysOnly(s.listAudit)))
	api.GET("/deliveries", read(s.keysOnly(s.listDeliveries)))
	api.POST("/deliveries/:delivery/redeliver", steer(s.keysOnly(s.redeliver)))

	api.GET("/account", read(s.own(s.getAccount)))
	api.GET("/account/export", read(s.own(s.export)))
	api.POST("/account/mail", steer(s.own(s.addMailbox)))
	api.DELETE("/account/channels/:channel", erase(s.own(s.deleteChannel)))
	api.POST("/account/push", steer(s.browsersOnly(s.addPush)))
	api.POST("/account/recovery-link", steer(s.browsersOnly(s.createRecoveryLink)))
	api.DELETE("/account/recovery-link", erase(s.browsersOnly(s.deleteRecoveryLink)))
	api.POST("/account/handover", steer(s.browsersOnly(s.createHandover)))
	api.DELETE("/account/sign-in", erase(s.browsersOnly(s.unlinkSignIn)))
	api.POST("/account/recover", steer(s.browsersOnly(s.recoverAccount)))
	api.POST("/account/sign-out", steer(s.browsersOnly(s.signOut)))
	api.POST("/account/sign-out-others", steer(s.browsersOnly(s.signOutOthers)))
	api.DELETE("/account", erase(s.browsersOnly(s.deleteAccount)))
	if s.config.SignIn != nil {
		e.GET("/auth/sign-in", steer(s.browsersOnly(s.beginSignIn)))
		e.GET(signin.CallbackPath, steer(s.browsersOnly(s.finishSignIn)))
	}

	byToken := s.tokenGuards(allow)
	e.Match(reads, sharePath+":token", s.sharePage, byToken)
	api.GET("/shared/:token", s.withShare(s.shared), byToken)
	api.GET("/shared/:token/report.pdf", s.withShare(s.reportPDF), byToken)
	e.Match(reads, feedPath+":token", s.feed, byToken)
	api.POST("/confirm/:token", s.confirmMailbox, byToken)
	e.GET(notify.UnsubscribePath+":token", s.offerToUnsubscribe, byToken)
	e.POST(notify.UnsubscribePath+":token", s.unsubscribe, byToken)
}
