package assess

import (
	"github.com/deedcheck/deedcheck/internal/assess/law"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Under is Assess under other law tables, with what the report's sums rest on.
func Under(book *law.Book, facts property.Facts, options terms.Options) (Report, Sums) {
	a := judge(property.Of(facts, book), options)
	return a.report(), Sums{a.sale.recovery, a.worst.recovery, a.sale.seniorClaims, a.maxSafeDeposit()}
}

type Sums struct {
	Recovery, WorstRecovery func(salePrice, deposit int64) int64
	SeniorClaims            func(deposit int64) int64
	MaxRepaid               int64
}

const IncompleteDeed = incompleteDeed

var Fraction = fraction
