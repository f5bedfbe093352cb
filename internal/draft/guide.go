package draft

import (
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// guide adds what the sender must know. The text has been written.
func (f *form) guide(d *Draft) {
	for _, id := range []string{"landlordName", "heirs", "deceased"} {
		f.offer(id)
	}
	d.Inputs, d.Fees = f.offered, f.Fees()
	_, deadline := lease.NoticeWindow(f.in.dates["endDate"])
	sum := func(amount int64) string { return won.Format(f.lang, amount) }
	args := locale.Args{
		"deadline": locale.Date(f.lang, deadline), "end": locale.Date(f.lang, f.in.dates["endDate"]),
		"copy": wording.Wording{Lang: f.lang}.Date(f.CopyDate()), "parties": 1 + len(f.Landlords),
		"stamp": sum(d.Fees.Stamp), "service": sum(d.Fees.Service), "tax": sum(d.Fees.Tax),
		"registry": sum(d.Fees.Registry), "total": sum(d.Fees.Total), "asOf": locale.Date(f.lang, f.Law.Court.AsOf),
	}
	own, shared := string(f.kind), string(f.kind)
	if f.isLetter() {
		shared = "letter"
	}
	fee := shared + ".fee"
	if f.kind == PaymentOrder && f.in.amounts["unpaid"] == nil {
		fee += ".no_sum"
	}
	d.Name, d.About, d.Notice = f.say(own, nil), f.say(own+".about", nil), f.say("notice", nil)
	d.Where, d.FeeNote = f.say(shared+".where", nil), f.say(fee, args)
	d.Warnings, d.Attachments = applicable(f.lang, f.warnings(), args), applicable(f.lang, f.attachments(), nil)
}

func (f *form) isLetter() bool {
	return f.kind == NonRenewal || f.kind == Demand || f.kind == Objection
}

func applicable(lang locale.Language, all []wording.Conditional, args locale.Args) []string {
	texts := []string{}
	for _, one := range all {
		if one.Applies {
			texts = append(texts, messages.Say(lang, one.Key, args))
		}
	}
	return texts
}

func (f *form) warnings() []wording.Conditional {
	dated, registered := !f.in.dates["endDate"].IsZero(), f.OwnsA(registry.LeaseRegistration)
	needsEnd := f.kind == Demand || f.kind == RegistrationOrder || f.kind == PaymentOrder
	stays := !f.MovedOut() && !registered && !f.Void && f.in.dates["handoverDate"].IsZero()
	claims := f.kind == DistributionClaim
	return []wording.Conditional{
		{needsEnd && dated && !f.ended(), "warn.not_ended"},
		{claims && !f.Has("caseNumber"), "warn.no_auction"},
		{f.Void, "warn.void"},
		{f.Options.TenantKind == terms.Company && f.kind != Demand && f.kind != PaymentOrder, "warn.company"},
		{stays && !claims, "warn.stay"},
		{stays && claims, "warn.stay_for_auction"},
		{f.Left && !f.isLetter(), "warn.left"},
		{registered && f.kind == RegistrationOrder, "warn.registered"},
		{f.kind == NonRenewal && !f.Late("asOf") && dated, "warn.deadline"},
		{f.kind == NonRenewal && !dated, "warn.deadline.undated"},
		{f.kind == NonRenewal && f.Late("asOf"), "warn.deadline.passed"},
		{needsEnd && f.Late("noticeDate"), "warn.late_notice"},
		{true, string(f.kind) + ".warn"},
		{f.kind == PaymentOrder && f.in.dates["handoverDate"].IsZero(), "warn.no_interest"},
		{!f.ownersAreLiable(), "warn.not_the_owner"},
		{f.inheritance() != nil && f.in.names("heirs") == nil, "warn.heirs"},
		{len(f.Landlords) > 1, "warn.several"},
		{f.kind == RegistrationOrder || claims, "warn.dates"},
		{!claims, "warn.copy"},
		{f.Incomplete() || f.Main.OCR, "warn.reading"},
		{f.Options.AsOf.DaysSince(f.CopyDate()) > property.FreshDays, "warn.stale"},
	}
}

func (f *form) attachments() []wording.Conditional {
	order, claim, payment := f.kind == RegistrationOrder, f.kind == DistributionClaim, f.kind == PaymentOrder
	foreigner := f.Options.TenantKind == terms.Foreigner
	return []wording.Conditional{
		{f.isLetter(), "attach.copies"},
		{order || payment, "attach.registry"},
		{!f.isLetter(), "attach.contract"},
		{(order || claim) && !foreigner, "attach.residence"},
		{(order || claim) && foreigner, "attach.residence.foreigner"},
		{order || payment, "attach.notice"},
		{payment, "attach.payment"},
		{payment && !f.in.dates["handoverDate"].IsZero(), "attach.handover"},
		{(order || claim) && f.Drawing(), "attach.drawing"},
		{order && (f.Use.Flaw != use.Housing || f.Use.Kind == use.Officetel), "attach.use"},
		{(order || payment) && (f.inheritance() != nil || f.in.names("heirs") != nil), "attach.heirs"},
		{order, "attach.receipts"},
	}
}

// Attachments lists them in Korean, for the paper itself.
func (f *form) Attachments() []string { return applicable(locale.Korean, f.attachments(), nil) }
