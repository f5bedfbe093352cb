package registry

import (
	"embed"
	"maps"

	"github.com/deedcheck/deedcheck/internal/locale"
)

//go:embed messages
var messageFiles embed.FS

var messages = locale.MustLoad(messageFiles, "messages")

// The codes of doubts, each also the key of its message.
const (
	doubtPageMissing        = "PAGE_MISSING"
	doubtPageRepeated       = "PAGE_REPEATED"
	doubtPagesShuffled      = "PAGES_SHUFFLED"
	doubtPagesMixed         = "PAGES_MIXED"
	doubtPageUnnumbered     = "PAGE_UNNUMBERED"
	doubtPageUnread         = "PAGE_UNREAD"
	doubtPageAltered        = "PAGE_ALTERED"
	doubtForeignPage        = "FOREIGN_PAGE"
	doubtEndMissing         = "END_MISSING"
	doubtHeadingUnread      = "HEADING_UNREAD"
	doubtDateUnread         = "DATE_UNREAD"
	doubtPartialCertificate = "PARTIAL_CERTIFICATE"

	doubtSectionMissing = "SECTION_MISSING"
	doubtStrayText      = "STRAY_TEXT"
	doubtRowUnread      = "ROW_UNREAD"
	doubtRankOrder      = "RANK_ORDER"
	doubtRankGap        = "RANK_GAP"
	doubtUnknownPurpose = "UNKNOWN_PURPOSE"

	doubtStruckNotCancelled    = "STRUCK_NOT_CANCELLED"
	doubtCancelledNotStruck    = "CANCELLED_NOT_STRUCK"
	doubtCancellationUnmatched = "CANCELLATION_UNMATCHED"

	doubtAmountUnread     = "AMOUNT_UNREAD"
	doubtForeignCurrency  = "FOREIGN_CURRENCY"
	doubtReceiptUnread    = "RECEIPT_UNREAD"
	doubtNoOwner          = "NO_OWNER"
	doubtTransferUnclear  = "TRANSFER_UNCLEAR"
	doubtSharesUnbalanced = "SHARES_UNBALANCED"

	doubtSummaryOwners  = "SUMMARY_OWNERS"
	doubtSummaryExtra   = "SUMMARY_EXTRA"
	doubtSummaryLacks   = "SUMMARY_LACKS"
	doubtSummaryDiffers = "SUMMARY_DIFFERS"

	doubtOCRNoSummary   = "OCR_NO_SUMMARY"
	doubtOCRUnconfirmed = "OCR_UNCONFIRMED"
	doubtOCRAddress     = "OCR_ADDRESS_UNCONFIRMED"
)

// doubtsPerCode keeps a ruined copy from burying its first doubts under hundreds of the same kind.
const doubtsPerCode = 20

var sectionKeys = map[Section]string{
	TitleSection: "section.title", OwnershipSection: "section.ownership", RightsSection: "section.rights",
}

// doubt records d once, with its message. Messages give places and never quote the page, so they hold no names.
func (r *reader) doubt(d Doubt, more locale.Args) {
	if r.doubted[d] || r.doubtCounts[d.Code] == doubtsPerCode {
		return
	}
	r.doubted[d] = true
	r.doubtCounts[d.Code]++
	args := locale.Args{"rank": d.Rank, "page": d.Page + r.PageOffset}
	if d.Section != "" {
		args["section"] = messages.Both(sectionKeys[d.Section], nil)
	}
	if d.Rank == "" {
		args["rank"] = "?"
	}
	maps.Copy(args, more)
	message := messages.Both(d.Code, args)
	d.Message, d.MessageEn = message.Korean, message.English
	r.Doubts = append(r.Doubts, d)
}

func (r *reader) doubtPage(code string, page int) { r.doubt(Doubt{Code: code, Page: page}, nil) }

func (r *reader) doubtEntry(code string, e *entry) {
	r.doubt(Doubt{Code: code, Section: e.Section, Rank: e.Rank, Page: e.Page}, nil)
}

// doubtSheet doubts a whole page, which may lie before the registry's first and so have no number in it.
func (r *reader) doubtSheet(code string, s *sheet) {
	r.doubt(Doubt{Code: code, Page: s.number}, locale.Args{"page": s.index + 1})
}
