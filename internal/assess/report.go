package assess

import (
	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/market"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Report is the answer for one home. Its JSON is stored and is part of the API. Every text is in
// Language, sums are in won, and a list is empty rather than null.
//
// Names, addresses and printed words appear only in Home.Address, Contract, Market, Evidence.Quote and the fields
// called Holder. All other text is catalogue wording with sums, dates and ranks.
type Report struct {
	// Decision is the answer, and stands alone. All else is its supporting detail.
	Decision Decision `json:"decision"`
	// Verdict is on the registry as it stands. IfConditionsMet, given conditions, is on the registry as promised.
	Verdict
	IfConditionsMet *Verdict `json:"ifConditionsMet,omitempty"`
	// Sums are the deposit and any rent, as they are to be shown; absent without a deposit.
	Sums string `json:"sums,omitempty"`
	// Short is set for a small 월세 deposit that rests on 최우선변제. The page, the PDF and the terminal then leave out
	// the detail of the price, the auction and the guarantee.
	Short bool `json:"short,omitempty"`
	// Stage is the one that the advice is for.
	Stage terms.Stage `json:"stage"`
	// Unanswered is what the tenant did not say that this home makes matter.
	Unanswered []Unanswered `json:"unanswered"`

	// CopyDate is the day the oldest copy was issued; absent if it could not be read.
	CopyDate civil.Date `json:"copyDate,omitzero"`
	// CopyNotice states CopyDate in words, and is always shown with the verdict.
	CopyNotice string `json:"copyNotice"`
	// LandlordChecked says whether a landlord's name was given and could be compared. If not, LandlordNotice says so
	// and is shown with the verdict.
	LandlordChecked bool   `json:"landlordChecked"`
	LandlordNotice  string `json:"landlordNotice,omitempty"`
	// OCRNotice is set when any page was read from its image.
	OCRNotice string `json:"ocrNotice,omitempty"`
	// LawNotice is set when the law tables may be out of date.
	LawNotice string `json:"lawNotice,omitempty"`
	// Doubts are the readings' reasons not to rely on them.
	Doubts []property.Doubt `json:"doubts"`

	Home Home `json:"home"`
	// Contract is absent if none was given.
	Contract *Contract `json:"contract,omitempty"`
	// Market is what was looked up; absent if the job was read before there were look-ups.
	Market *market.Market `json:"market,omitempty"`
	// DepositNotice says what to enter if Deposit is null.
	DepositNotice string `json:"depositNotice,omitempty"`
	// LastSale is the latest 거래가액: it checks the price, and is never used as one.
	LastSale *LastSale `json:"lastSale,omitempty"`

	// Rights are the live burdens in order of priority, with what an auction would do to each.
	Rights []LiveRight `json:"rights"`
	// Cancelled are the struck main entries.
	Cancelled []CancelledEntry `json:"cancelled"`
	// Timeline is every owner and right, past and present, oldest first.
	Timeline []Event `json:"timeline"`

	// Actions are what to do at this stage, in order, and Contacts whom to call.
	Actions  []Action  `json:"actions"`
	Contacts []Contact `json:"contacts"`
	// Clauses leaves out those that the contract has, and is empty once that is signed.
	Clauses   []Clause     `json:"clauses"`
	NotInDeed []HiddenRisk `json:"notInDeed"`

	Language    locale.Language `json:"language"`
	AsOf        civil.Date      `json:"asOf,omitzero"`
	RulesAsOf   string          `json:"rulesAsOf"`
	RuleVersion string          `json:"ruleVersion"`
	// ReaderVersion is the oldest among the readings.
	ReaderVersion int             `json:"readerVersion"`
	Files         []property.File `json:"files"`
	Disclaimer    string          `json:"disclaimer"`
}

// Verdict is the judgement of one state of the registry.
type Verdict struct {
	SafetyLevel SafetyLevel `json:"safetyLevel"`
	// SafetyLabel is the level in a word or two, and Headline its main reason in a sentence or two.
	SafetyLabel string `json:"safetyLabel"`
	Headline    string `json:"headline"`
	// Findings come gravest first, with each ID at most once.
	Findings []Finding `json:"findings"`
	// Deposit is null without a deposit and a price.
	Deposit *Deposit `json:"deposit"`
}

// SafetyLevel is the verdict.
type SafetyLevel string

// The verdicts.
const (
	Safe    SafetyLevel = "SAFE"
	Caution SafetyLevel = "CAUTION"
	Danger  SafetyLevel = "DANGER"
	Unknown SafetyLevel = "UNKNOWN"
)

// Level is how grave a finding is.
type Level string

// The levels. Stop means: do not pay as things stand, or having paid, act now.
const (
	Stop Level = "stop"
	Warn Level = "warn"
	Info Level = "info"
)

// Finding is one check that fired.
type Finding struct {
	ID       string              `json:"id"`
	Level    Level               `json:"level"`
	Title    string              `json:"title"`
	Why      string              `json:"why"`
	Action   string              `json:"action"`
	Figures  Figures             `json:"figures,omitzero"`
	Evidence []property.Evidence `json:"evidence"`
}

// Home describes what is being leased.
type Home struct {
	Kind  use.Kind `json:"kind"`
	Label string   `json:"label"`
	// MultiTenant is set where other tenants may rank first unseen: ask for Options.SeniorDeposits.
	MultiTenant bool `json:"multiTenant"`
	// Homes is how many a house has, if its registry says. Accounted counts the tenant's own and those that
	// Options.OtherTenants lists; absent without that list.
	Homes     int    `json:"homes,omitempty"`
	Accounted int    `json:"accounted,omitempty"`
	Address   string `json:"address"`
	// FloorArea is in ㎡; 0 if it was not read.
	FloorArea float64 `json:"floorArea,omitempty"`
}

// LastSale is a price that the registry records.
type LastSale struct {
	Price    int64             `json:"price"`
	Date     civil.Date        `json:"date,omitzero"`
	Note     string            `json:"note"`
	Evidence property.Evidence `json:"evidence"`
}

// Fate is what an auction does to a right.
type Fate string

// The fates.
const (
	Ends       Fate = "ends"
	Survives   Fate = "survives"
	MaySurvive Fate = "may_survive"
)

// LiveRight is a burden on the home. One that binds both building and land is listed once, with
// evidence from each.
type LiveRight struct {
	Kind registry.RightKind `json:"kind"`
	// Label names the entry and its kind, such as "을구 3번 근저당권".
	Label  string     `json:"label"`
	Holder string     `json:"holder,omitempty"`
	Amount *int64     `json:"amount"`
	Date   civil.Date `json:"date,omitzero"`
	// Baseline marks the 말소기준권리: an auction ends it and what ranks after it.
	Baseline bool `json:"baseline"`
	// Own marks the tenant's own entry.
	Own            bool                `json:"own,omitempty"`
	OutranksTenant bool                `json:"outranksTenant"`
	Fate           Fate                `json:"fate"`
	FateNote       string              `json:"fateNote"`
	Evidence       []property.Evidence `json:"evidence"`
}

// Action is something to do at the tenant's stage.
type Action struct {
	ID string `json:"id"`
	// Title says what to do, and is the text of a next step.
	Title string `json:"title"`
	// Text says how, and gives any deadline in words. Due is set where the options fix its day.
	Text string     `json:"text"`
	Due  civil.Date `json:"due,omitzero"`
}

// Contact is a body to call for help.
type Contact struct {
	Name  string `json:"name"`
	Phone string `json:"phone"`
}

// Clause is a 특약 for the lease.
type Clause struct {
	// ID is K1 to K9.
	ID    string `json:"id"`
	Title string `json:"title"`
	// Text is always Korean, ready to paste. Translation is set in an English report.
	Text        string `json:"text"`
	Translation string `json:"translation,omitempty"`
	// Findings are the IDs of the findings that call for it; empty for a clause that every lease needs.
	Findings []string `json:"findings"`
}

// HiddenRisk is something that no registry shows, and the document that does.
type HiddenRisk struct {
	ID       string `json:"id"`
	Risk     string `json:"risk"`
	Document string `json:"document"`
	// How says where and when to get the document.
	How string `json:"how"`
}

// CancelledEntry is a struck entry and what struck it.
type CancelledEntry struct {
	Label  string             `json:"label"`
	Kind   registry.RightKind `json:"kind,omitempty"`
	Amount *int64             `json:"amount,omitempty"`
	Date   civil.Date         `json:"date,omitzero"`
	// Note says in words which entry cancelled it, and when.
	Note        string            `json:"note"`
	CancelledOn civil.Date        `json:"cancelledOn,omitzero"`
	Evidence    property.Evidence `json:"evidence"`
	// CancelledBy is null if no entry names it.
	CancelledBy *property.Evidence `json:"cancelledBy"`
}

// Event is an owner's or a right's time on the registry.
type Event struct {
	// Kind is OwnershipEvent or a registry.RightKind.
	Kind   string `json:"kind"`
	Label  string `json:"label"`
	Holder string `json:"holder,omitempty"`
	// Amount is a right's sum, or a sale's 거래가액, on Date. If a live right's has changed since,
	// CurrentAmount has it and Note says when.
	Amount        *int64     `json:"amount,omitempty"`
	CurrentAmount *int64     `json:"currentAmount,omitempty"`
	Note          string     `json:"note,omitempty"`
	Date          civil.Date `json:"date,omitzero"`
	// EndedOn is absent while it is Live, and where the registry does not say.
	EndedOn  civil.Date        `json:"endedOn,omitzero"`
	Live     bool              `json:"live"`
	Evidence property.Evidence `json:"evidence"`
}

// OwnershipEvent is the Event.Kind of a first registration or a transfer.
const OwnershipEvent = "ownership"
