package terms

import (
	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/locale"
)

// Option describes one of the Options. The API, the command line, a manifest and a lease all go by it.
type Option struct {
	field[Options]
	// Takes is Amount, Date or another word for its value, as --help shows it.
	Takes string
	// Help describes its flag.
	Help string
	// Headings are what a manifest may call it beside its name, in lower case and without spaces.
	Headings []string
}

// The values that a spreadsheet has ways of its own to hold.
const (
	Amount = "WON"
	Date   = "DATE"
)

// All is the one list of the options.
var All = []Option{
	option("deposit", parseAmount, func(o *Options) **int64 { return &o.Deposit },
		Amount, "The deposit, such as 3억, '2억 5천만' or 300,000,000; or with its rent, as 1000/60.",
		"보증금", "전세금", "전세가", "전세보증금", "임차보증금", "보증금/월세"),
	option("rent", parseRent, func(o *Options) **int64 { return &o.Rent },
		Amount, "A month's rent, such as 60만. More than 0 makes the lease 월세.", "월세", "월차임", "차임", "월임대료"),
	option("price", parsePrice, func(o *Options) **int64 { return &o.Price },
		Amount, "What the home would sell for.", "시세", "매매가", "매매시세", "집값", "marketprice"),
	option("officialPrice", parsePrice, func(o *Options) **int64 { return &o.OfficialPrice },
		Amount, "공시가격, which checks the price, or stands in for it.", "공시가격", "공시가"),
	option("seniorDeposits", parseAmount, func(o *Options) **int64 { return &o.SeniorDeposits },
		Amount, "Earlier tenants' deposits in total (단독, 다가구); 0 if there are none.", "선순위보증금", "선순위임차보증금"),
	option("taxArrears", parseAmount, func(o *Options) **int64 { return &o.TaxArrears },
		Amount, "The landlord's unpaid taxes; 0 if there are none.", "체납세금", "세금체납", "체납액", "미납세금"),
	option("leaseType", parseLeaseType, func(o *Options) *string { return &o.LeaseType },
		"TYPE", "전세 (the default) or 월세.", "임대차유형", "임대유형"),
	option("moveInDate", parseDate, func(o *Options) *civil.Date { return &o.MoveInDate },
		Date, "The day of moving in (default: --as-of).", "입주일", "입주예정일", "전입일"),
	// 기준일 is no heading: in a list of homes it is as likely a price's date.
	option("asOf", parseDate, func(o *Options) *civil.Date { return &o.AsOf },
		Date, "The day to judge on (default: today in Korea).", "판단기준일"),
	option("auctionRate", parseRate, func(o *Options) **float64 { return &o.AuctionRate },
		"RATE", "Auction price over market price, such as 0.8 or 80% (default: by region and kind of home).", "낙찰가율"),
	option("stage", oneOf(BeforeContract, BeforeBalance, Living, Overdue), func(o *Options) *Stage { return &o.Stage },
		"STAGE", "before_contract, before_balance, living or overdue (default: living once --move-in-date has passed).",
		"계약단계"),
	option("contractDate", parseDate, func(o *Options) *civil.Date { return &o.ContractDate },
		Date, "The day of signing. From then on the default stage is before_balance.", "계약일", "계약체결일"),
	option("endDate", parseDate, func(o *Options) *civil.Date { return &o.EndDate },
		Date, "The lease's last day. After it the default stage is overdue.", "계약만료일", "계약종료일"),
	option("fixedDate", parseDayOrNone, func(o *Options) *DayOrNone { return &o.FixedDate },
		Date, "The day of the 확정일자, or none (default: --move-in-date).", "확정일자"),
	option("movedOutDate", parseDayOrNone, func(o *Options) *DayOrNone { return &o.MovedOutDate },
		Date, "The day of leaving the home or moving the registration, or none.", "전출일", "퇴거일"),
	option("wasOwner", parseYesOrNo, func(o *Options) **bool { return &o.WasOwner },
		"BOOL", "true for a seller who stayed on as the tenant, or false.", "주인전세"),
	option("raises", parseRaises, func(o *Options) *[]Raise { return &o.Raises },
		"JSON", "Parts of the deposit that were added later: [{amount, fixedDate}].", "증액내역"),
	option("ownEntry", parseOwnEntry, func(o *Options) *Entry { return &o.OwnEntry },
		"ENTRY", "Your own 임차권등기 or 전세권, such as '을구 5'.", "본인등기"),
	option("conditions", parseConditions, func(o *Options) *[]Condition { return &o.Conditions },
		"ENTRIES", "Entries promised to be struck by balance day, such as '을구 1, 을구 2'; or JSON: [{entry, reduceTo}].",
		"말소조건"),
	option("otherTenants", parseOtherTenants, func(o *Options) *[]OtherTenant { return &o.OtherTenants },
		"JSON", "In place of --senior-deposits: [{deposit, moveInDate, fixedDate, leaving}].", "다른임차인"),
	option("taxes", parseTaxes, func(o *Options) *[]Tax { return &o.Taxes },
		"JSON", "In place of --tax-arrears: [{amount, dueDate, onThisHome, owner}].", "체납내역"),
	option("tenantKind", oneOf(Citizen, Foreigner, Company), func(o *Options) *TenantKind { return &o.TenantKind },
		"KIND", "citizen (the default), foreigner or company.", "임차인구분"),
	option("signedBy", oneOf(Owner, Agent, Buyer), func(o *Options) *Signer { return &o.SignedBy },
		"WHO", "owner (the default), agent, or buyer (not yet registered).", "계약상대"),
	option("language", parseLanguage, func(o *Options) *locale.Language { return &o.Language },
		"LANGUAGE", "ko (the default) or en."),
}

func option[T any](
	name string, parse func(string) (T, error), at func(*Options) *T, takes, help string, headings ...string,
) Option {
	return Option{newField(name, parse, at), takes, help, headings}
}

var optionFields = func() (all fields[Options]) {
	for _, option := range All {
		all = append(all, option.field)
	}
	return all
}()
