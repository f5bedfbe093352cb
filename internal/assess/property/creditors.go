package property

import (
	"regexp"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/document/registry"
)

// What a creditor's name, and the way that it came by a right, say of the landlord.

var (
	// institutions are the banks, mutual lenders, insurers and public bodies that make ordinary home loans.
	institutions = regexp.MustCompile(
		`..은행|뱅크|새마을금고|협동조합|신협|농협|수협|축협|산림조합|보험|주택금융공사|보증공사|토지주택공사|주택공사|공단$|기금$|보증재단|^대한민국$|^국$`)
	// collectors buy loans that have gone bad.
	collectors = regexp.MustCompile(`유동화|대부|자산관리|엔피엘|NPL|에프앤아이|채권관리|신용정보`)
	// guarantors pay a lender whose borrower has not.
	guarantors = regexp.MustCompile(`보증|기금|보험|주택금융공사`)
)

// IsTheState reports whether a holder is the national government.
func IsTheState(holder string) bool { return holder == "국" || holder == "대한민국" }

// HeldPrivately is LendsPrivately of a burden's holder.
func HeldPrivately(b Burden) bool { return LendsPrivately(b.Holder) }

// LendsPrivately reports whether any of the holders is no ordinary lender.
func LendsPrivately(holders string) bool {
	return holders != "" && slices.ContainsFunc(strings.Split(holders, ","), func(holder string) bool {
		holder = registry.Compact(holder)
		return !institutions.MatchString(holder) || collectors.MatchString(holder)
	})
}

// Trouble is what a mortgage shows of a debt that went unpaid. Each value also names its sentences.
type Trouble string

// The troubles.
const (
	PaidByGuarantor Trouble = "guarantor"
	SoldToCollector Trouble = "collector"
	// PaidByAnother may be no more than a change of bank, and SecuresTax an inheritance tax paid in instalments.
	PaidByAnother Trouble = "subrogated"
	SecuresTax    Trouble = "tax"
)

// IsDefault reports whether it has no innocent reading.
func (t Trouble) IsDefault() bool { return t == PaidByGuarantor || t == SoldToCollector }

// TroubleOf returns what a mortgage's entry, live or struck, and its transfers show, if anything. A loan that passes
// to 한국주택금융공사 or between banks shows none.
func (r Record) TroubleOf(e *registry.Entry) (trouble Trouble) {
	if e == nil || e.Kind != registry.Mortgage {
		return ""
	}
	if cause := registry.Compact(e.Cause); strings.Contains(cause, "납세담보") ||
		IsTheState(HoldersOf(e)[0]) && strings.Contains(e.Details, "세무서") {
		trouble = SecuresTax
	}
	for _, change := range r.Addenda(e) {
		cause, holder := registry.Compact(change.Cause), registry.Compact(Holders(change))
		switch paid := strings.Contains(cause, "대위변제"); {
		case !strings.Contains(change.Purpose, "이전"):
		case collectors.MatchString(holder) && !LendsPrivately(Holders(e)),
			collectors.MatchString(holder) && strings.Contains(cause, "확정채권"):
			return SoldToCollector
		case paid && guarantors.MatchString(holder):
			return PaidByGuarantor
		case paid:
			trouble = PaidByAnother
		}
	}
	return trouble
}

// Trouble is TroubleOf its earliest filing.
func (b Burden) Trouble() Trouble { return b.Record.TroubleOf(b.Entry()) }

// ClaimsWages reports whether a burden is for wages, or is that of the agency that pays them for a failed employer.
// The agency's own 압류 is for premiums, which rank as taxes do.
func ClaimsWages(b Burden) bool {
	if b.Kind != registry.ProvisionalSeizure && b.Kind != registry.Auction {
		return false
	}
	e := b.Entry()
	return strings.Contains(registry.Compact(b.Holder), "근로복지공단") ||
		e != nil && wages.MatchString(registry.Compact(e.Cause+e.Details))
}

var wages = regexp.MustCompile(`임금채권|체불임금|퇴직금|대지급금|체당금`)

var publicLandlords = regexp.MustCompile(`^(?:국|대한민국|한국토지주택공사|대한주택공사|공무원연금공단|` +
	`\p{Hangul}{2,8}(?:도시|개발)공사|\p{Hangul}{2}(?:특별|광역|특별자치)[시도]|경기도)$`)

// IsPublicBody reports whether an owner is the state, a province or one of their housing corporations. A company's
// name has 주식회사 or the like in it, and matches none.
func IsPublicBody(owner registry.Owner) bool {
	name := registry.Compact(owner.Name)
	return !strings.Contains(name, "회사") && publicLandlords.MatchString(name)
}
