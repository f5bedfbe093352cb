package ground

import (
	"regexp"

	"github.com/deedcheck/deedcheck/internal/registry"
)

// role is a part that a sum can be given, with the sums that may play it. A true figure in the
// wrong part, such as the deposit given as what comes back, misleads more than a false one.
type role struct {
	claim *regexp.Regexp
	sums  figureSet
}

const (
	koreanIs  = `[은는이가]? (?:약 |모두 |총 |최대 )?` + anyMark
	englishIs = ` (?:is|of|would be|will be|are|totals?|comes? to|adds? up to) (?:only |about |at most |up to )?` +
		anyMark
	youWould = `you(?:'d|'ll| would| will| can| could| should)? (?:only )?`
)

var (
	asRecovery = regexp.MustCompile(anyMark +
		`(?:[을를은는만이가도]|까지|까지만| 정도[를만]?)? (?:모두 |전부 |전액을? |다 )?(?:돌려받|회수)(?:습|을 수 있|게 |는 것|합|됩|할 수 있)|` +
		`(?:돌려받[을는] (?:수 있는 )?(?:돈|금액)|회수액|회수 금액)` + koreanIs + `|recovery` + englishIs + `|` +
		youWould + `(?:(?:get back|recover|receive) (?:only |about |at most |up to |all |the full )*` + anyMark +
		`|get (?:only |about |at most |all )*` + anyMark + ` back)`)
	asShortfall = regexp.MustCompile(`(?:손실|손해|부족)(?:액|분| 금액)?` + koreanIs + `|` + anyMark +
		`[을를은는이가만]? (?:잃|모자|부족|손해|떼[일이])|` +
		`(?:shortfall|loss)` + englishIs + `|` + youWould + `lose (?:only |about |up to )?` + anyMark)
	asDeposit = regexp.MustCompile(`(?:^| )(?:내|제|나의|고객님의|당신의|입력한|입력하신) 보증금` + koreanIs + `|your deposit` +
		englishIs + `|your ` + anyMark + ` deposit`)
	asPrice = regexp.MustCompile(`(?:시세|집값)` + koreanIs + `|(?:market (?:price|value)|home's (?:price|value))` +
		englishIs + `|\bworth ` + anyMark)
	asMortgageTotal = regexp.MustCompile(`(?:근저당권?|채권최고액)(?:[은는이가]? (?:모두|총|합계|합쳐)| 합계[는가]?| 총액[은이]?) ` + anyMark +
		`|mortgages (?:total(?:l?ing)?|come to|add up to) ` + anyMark)
)

func (f *Facts) addRoles() {
	recovery, shortfall, deposit, price, mortgages := figureSet{}, figureSet{}, figureSet{}, figureSet{}, figureSet{}
	deposit.addAmounts(f.brief.Lease.Deposit)
	price.addAmounts(f.brief.Lease.Price)
	if p := f.brief.Payout; p != nil {
		recovery.addAmounts(&p.Recovery, &p.SmallDepositPaid)
		shortfall.addAmounts(&p.Shortfall)
		for _, scenario := range p.Scenarios {
			recovery.addAmounts(&scenario.Recovery)
			shortfall.addAmounts(&scenario.Shortfall)
		}
	}
	for _, total := range f.brief.Totals {
		if total.Kind == registry.Mortgage {
			mortgages.addAmounts(&total.Amount)
		}
	}
	f.roles = []role{
		{asRecovery, recovery}, {asShortfall, shortfall}, {asDeposit, deposit}, {asPrice, price},
		{asMortgageTotal, mortgages},
	}
}

func (f *Facts) rolesHold(p *passage, sentence string) bool {
	if len(p.figuresIn(sentence, amount)) == 0 {
		return true
	}
	for _, role := range f.roles {
		for _, claim := range role.claim.FindAllString(sentence, -1) {
			for _, sum := range p.figuresIn(claim, amount) {
				if !role.sums[sum] {
					return false
				}
			}
		}
	}
	return true
}
