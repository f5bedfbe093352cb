package registry

import (
	"strings"
	"time"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/locale"
)

// Source is where a registry, or any other document, lies among the files of an upload.
type Source struct {
	// File is the name of the file that it came from, and FileIndex counts the files from 0. The caller sets both.
	File      string `json:"file"`
	FileIndex int    `json:"fileIndex"`
	// PageOffset is how many pages of the file come before it. Every page number in a reading counts from its own
	// first page.
	PageOffset int `json:"pageOffset"`
	Pages      int `json:"pages"`
}

// Where gives the Source of a reading of any kind.
func (s *Source) Where() *Source { return s }

// Reading is everything read from one registry. Its JSON is stored and is part of the API.
type Reading struct {
	Source
	Property Property `json:"property"`
	// ViewedAt is the 열람일시 or 발행일; zero if it was not read, which is a doubt.
	ViewedAt time.Time `json:"viewedAt,omitzero"`
	Copy     Copy      `json:"copy"`
	Title    Title     `json:"title"`
	// Places says where the first page prints its address, its date and any mark of Copy.
	Places map[Printed]Part `json:"places,omitempty"`

	// Entries holds every 갑구 and 을구 row in order.
	Entries []Entry `json:"entries"`
	Owners  []Owner `json:"owners"`
	// Rights holds the live burdens, one a main entry, as amended.
	Rights []Right `json:"rights"`
	// MortgageTotal is the sum of the live mortgages, in won.
	MortgageTotal int64 `json:"mortgageTotal"`

	Sales           []Sale           `json:"sales,omitempty"`
	CollateralLists []CollateralList `json:"collateralLists,omitempty"`

	// OCR is set when any page was read from its image.
	OCR bool `json:"ocr"`
	// Doubts is empty when the reading can be relied on.
	Doubts []Doubt `json:"doubts"`
}

// PropertyKind is the kind of record.
type PropertyKind string

// The kinds of record.
const (
	Unit     PropertyKind = "집합건물"
	Building PropertyKind = "건물"
	Land     PropertyKind = "토지"
)

// Property identifies the record.
type Property struct {
	Kind         PropertyKind `json:"kind"`
	UniqueNumber string       `json:"uniqueNumber"`
	Address      string       `json:"address"`
}

// Copy says what sort of print this is.
type Copy struct {
	Issued        bool `json:"issued"`        // 발급용 rather than 열람용
	CurrentOnly   bool `json:"currentOnly"`   // 현재 유효사항: cancelled entries are left out
	Closed        bool `json:"closed"`        // 폐쇄
	PendingFiling bool `json:"pendingFiling"` // 신청사건 처리중
	HasSummary    bool `json:"hasSummary"`    // 주요 등기사항 요약 was there to check against
}

// Printed is something that a first page says outside its tables.
type Printed string

// What it may say.
const (
	AddressPrinted     Printed = "address"
	DatePrinted        Printed = "viewedAt"
	CurrentOnlyPrinted Printed = "currentOnly"
	ClosedPrinted      Printed = "closed"
	PendingPrinted     Printed = "pendingFiling"
)

// Title is the live content of the 표제부.
type Title struct {
	RoadAddress string `json:"roadAddress,omitempty"`
	// BuildingUse is the whole building's 건물내역, or the 지목 of land.
	BuildingUse string `json:"buildingUse,omitempty"`
	// UnitUse is the 건물내역 of the 전유부분, and Floor its floor (negative below ground, 0 if unknown).
	UnitUse string `json:"unitUse,omitempty"`
	Floor   int    `json:"floor,omitempty"`
	// FloorArea is in ㎡: the 전유부분 of a unit, all floors of a building, or the lot.
	FloorArea float64 `json:"floorArea,omitempty"`
	// LandRight is a unit's 대지권; nil if it has none.
	LandRight *LandRight `json:"landRight,omitempty"`
	// SeparateLandEntries are the live 별도등기 notes.
	SeparateLandEntries []Citation `json:"separateLandEntries,omitempty"`
	// Building and Unit cite the rows that BuildingUse and UnitUse come from.
	Building *Citation `json:"building,omitempty"`
	Unit     *Citation `json:"unit,omitempty"`
}

// LandRight is a unit's share of its land.
type LandRight struct {
	Kind  string `json:"kind"`  // such as 소유권대지권
	Ratio string `json:"ratio"` // as printed
}

// Section is a part of the registry.
type Section string

// The sections.
const (
	TitleSection     Section = "표제부"
	OwnershipSection Section = "갑구"
	RightsSection    Section = "을구"
)

// Box is a place on a page, in fractions of the page's size from its top left corner.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Citation points at the cells of a row that it quotes.
type Citation struct {
	Section Section `json:"section"`
	Rank    string  `json:"rank"`
	Page    int     `json:"page"`
	Box     Box     `json:"box"`
	Quote   string  `json:"quote"`
}

// Entry is one 갑구 or 을구 row, with its sub-rows and its continuation on later pages.
type Entry struct {
	Section Section `json:"section"`
	Rank    string  `json:"rank"`
	// Purpose is the 등기목적 without white space.
	Purpose string `json:"purpose"`
	// Cancelled means that the rank is struck.
	Cancelled bool `json:"cancelled"`
	// CancelledBy is the rank, in the same section, of the 말소 entry that names it or its parent.
	CancelledBy string `json:"cancelledBy,omitempty"`
	Page        int    `json:"page"`
	Box         Box    `json:"box"`
	// Continued holds the parts on later pages.
	Continued []Part `json:"continued,omitempty"`

	// Role is what the entry does. Kind is set where Role is RoleRight, cancelled or not.
	Role Role      `json:"role"`
	Kind RightKind `json:"kind,omitempty"`

	ReceivedOn    civil.Date `json:"receivedOn,omitzero"`
	ReceiptNumber int        `json:"receiptNumber,omitempty"`
	// Cause is the 등기원인 and Details the 권리자 및 기타사항, as printed, struck words included.
	Cause   string `json:"cause"`
	Details string `json:"details"`
	// LiveDetails is Details less its struck words; set only if some, but not all, are struck.
	LiveDetails string `json:"liveDetails,omitempty"`
	// Amount is the sum that this row itself states (채권최고액, 청구금액, 전세금, 임차보증금), in won.
	Amount *int64 `json:"amount,omitempty"`
	// Price is a transfer's 거래가액 in won, from the row or from the 매매목록 that it names.
	Price *int64 `json:"price,omitempty"`
	// Parties are all who are named in the row, struck or not.
	Parties []Party `json:"parties,omitempty"`
}

// Part is a place on a page, such as where an entry goes on after a page break.
type Part struct {
	Page int `json:"page"`
	Box  Box `json:"box"`
}

// Role is what an entry does.
type Role string

// The roles.
const (
	RoleOwnership    Role = "ownership"    // 보존 and 이전, whole or in shares
	RoleRight        Role = "right"        // sets a burden
	RoleAmendment    Role = "amendment"    // 변경, 경정, 이전 of a right, 질권, 표시변경, 회복
	RoleCancellation Role = "cancellation" // 말소
	RoleNotice       Role = "notice"       // 금지사항, 민간임대주택, 예고등기, 파산, 회생, 약정, 주의사항
	RoleUnknown      Role = "unknown"
)

// Party is a person or body named in an entry.
type Party struct {
	Label   string `json:"label"` // 소유자, 근저당권자, 채무자, ...
	Name    string `json:"name"`
	Number  string `json:"number,omitempty"` // resident or corporate registration number
	Address string `json:"address,omitempty"`
	// Corporate is set for a company, bank or public body.
	Corporate bool `json:"corporate,omitempty"`
	Struck    bool `json:"struck,omitempty"`
}

// Owner is a current owner.
type Owner struct {
	Name string `json:"name"`
	// Share is a fraction in lowest terms, such as 1/2.
	Share string `json:"share"`
	// Joint is set for 합유, which prints no shares.
	Joint     bool `json:"joint,omitempty"`
	Corporate bool `json:"corporate,omitempty"`
	// Rank is the 갑구 entry by which they last gained a share, and Since the day they first held one.
	Rank  string     `json:"rank"`
	Since civil.Date `json:"since,omitzero"`
}

// RightKind is a kind of burden.
type RightKind string

// The kinds of burden.
const (
	Mortgage                RightKind = "mortgage"
	JeonseRight             RightKind = "jeonse_right"
	LeaseRegistration       RightKind = "lease_registration"
	Seizure                 RightKind = "seizure"
	ProvisionalSeizure      RightKind = "provisional_seizure"
	Injunction              RightKind = "injunction"
	ProvisionalRegistration RightKind = "provisional_registration"
	Auction                 RightKind = "auction"
	PublicSale              RightKind = "public_sale"
	Trust                   RightKind = "trust"
	SurfaceRight            RightKind = "surface_right"
	Easement                RightKind = "easement"
	Repurchase              RightKind = "repurchase"
	OtherRight              RightKind = "other"
)

// Right is a live burden. Section and Rank name its entry.
type Right struct {
	Section Section   `json:"section"`
	Rank    string    `json:"rank"`
	Kind    RightKind `json:"kind"`
	// Amount is in won, as amended; nil if the right has none or it is not in won.
	Amount        *int64     `json:"amount"`
	ReceivedOn    civil.Date `json:"receivedOn,omitzero"`
	ReceiptNumber int        `json:"receiptNumber,omitempty"`
	// Holder is who holds it now; several are joined with ", ".
	Holder string `json:"holder,omitempty"`
	Debtor string `json:"debtor,omitempty"`
	// AmendedBy lists the ranks of the live entries that change it.
	AmendedBy []string `json:"amendedBy,omitempty"`
	// OnShare is set when it binds only one owner's share.
	OnShare bool `json:"onShare,omitempty"`
	// JointCollateral is the live 공동담보 text: a list number, or the other lots.
	JointCollateral string `json:"jointCollateral,omitempty"`
	// MovedInOn (the later of 주민등록일자 and 점유개시일자) and FixedDateOn (확정일자) belong to a lease registration.
	MovedInOn   civil.Date `json:"movedInOn,omitzero"`
	FixedDateOn civil.Date `json:"fixedDateOn,omitzero"`
}

// Sale is one 매매목록: a single price for all the properties that it lists.
type Sale struct {
	Number     string   `json:"number"`
	Price      *int64   `json:"price"`
	Properties []string `json:"properties"`
}

// CollateralList is one 공동담보목록, with the properties still on it.
type CollateralList struct {
	Number     string   `json:"number"`
	Properties []string `json:"properties"`
}

// Doubt is a reason not to rely on the reading.
type Doubt struct {
	Code string `json:"code"`
	// Message is in Korean.
	Message   string  `json:"message"`
	MessageEn string  `json:"messageEn"`
	Section   Section `json:"section,omitempty"`
	Rank      string  `json:"rank,omitempty"`
	Page      int     `json:"page,omitempty"`
}

// In returns the doubt's message in a language.
func (d Doubt) In(lang locale.Language) string {
	return locale.Text{Korean: d.Message, English: d.MessageEn}.In(lang)
}

// Compact drops white space, which a registry adds and omits freely.
func Compact(text string) string { return strings.Join(strings.Fields(text), "") }
