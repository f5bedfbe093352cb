package registry_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/registry"
)

func TestOwnersFollowEveryTransfer(t *testing.T) {
	thirds := row("1", "소유권보존", coOwners("3분의 1", "김가상", "3분의 1", "이예시", "3분의 1", "박보기"))
	checkStories(t, map[string]story{
		"all co-owners sell": {
			gap: rows{halves, row("2", "공유자전원지분전부\n이전", person("소유자", "최견본"))}, owners: "최견본 1/1",
		},
		"a name wraps": {
			gap: rows{row("1", "소유권보존", "소유자  주식회사가나\n다라  000011-0000001"+home)}, owners: "주식회사가나다라 1/1",
		},
		"a part of the whole": {
			gap: rows{firstTitle, row("2", "소유권일부이전", coOwners("4분의 1", "이예시"))}, owners: "김가상 3/4; 이예시 1/4",
		},
		"one share to a stranger": {
			gap: rows{halves, row("2", "1번이예시지분전부이전", coOwners("2분의 1", "박보기"))}, owners: "김가상 1/2; 박보기 1/2",
		},
		"one share to a co-owner": {
			gap: rows{halves, row("2", "1번이예시지분전부이전", "공유자  지분 2분의 1\n김가상  700101-*******"+home)},
		},
		"with no share printed": {gap: rows{halves, row("2", "1번이예시지분전부이전", person("소유자", "김가상"))}},
		"a part of a share": {
			gap:    rows{halves, row("2", "1번이예시지분2분의1 중 일부(10분의1)이전", coOwners("10분의 1", "박보기"))},
			owners: "김가상 1/2; 이예시 2/5; 박보기 1/10",
		},
		"two sellers": {
			gap: rows{thirds, row("2", "1번이예시지분전부, 1번박보기지분전부이전", coOwners("3분의 2", "최견본"))}, owners: "김가상 1/3; 최견본 2/3",
		},
		"two sellers, one in part": {
			gap:    rows{thirds, row("2", "1번이예시지분전부, 1번박보기지분중일부이전", coOwners("2분의 1", "최견본"))},
			owners: "김가상 1/3; 박보기 1/6; 최견본 1/2",
		},
		"all but one": {gap: rows{thirds, row("2", "김가상을 제외한 공유자전원지분전부이전", coOwners("3분의 2", "김가상"))}},
		"a part from each": {
			gap: rows{halves, row("2", "공유자전원지분중일부이전", coOwners("5분의 1", "박보기"))}, owners: "김가상 2/5; 이예시 2/5; 박보기 1/5",
		},
		"one name inside another": {
			gap: rows{
				row("1", "소유권보존", coOwners("2분의 1", "가상", "2분의 1", "김가상")),
				row("2", "1번김가상지분전부이전", coOwners("2분의 1", "박보기")),
			},
			owners: "가상 1/2; 박보기 1/2",
		},
		"only the share of the rank named": {
			gap: rows{
				thirds, row("2", "1번이예시지분전부이전", coOwners("3분의 1", "김가상")),
				row("3", "2번김가상지분전부, 1번박보기지분전부이전", coOwners("3분의 2", "최견본")),
			},
			owners: "김가상 1/3; 최견본 2/3",
		},
		"decimal shares that wrap": {
			gap:    rows{row("1", "소유권보존", coOwners("198.4분의\n49.6", "김가상", "198.4분의 148.8", "이예시"))},
			owners: "김가상 1/4; 이예시 3/4",
		},
		"namesakes": {
			gap:    rows{row("1", "소유권보존", coOwners("2분의 1", "김가상")+"\n지분 2분의 1\n김가상  950505-*******"+home)},
			owners: "김가상 1/2; 김가상 1/2",
		},
		"a cancelled sale": {
			gap: rows{firstTitle, struck(row("2", "소유권이전", person("소유자", "이예시"))), row("3", "2번소유권이전등기말소", "")},
		},
		"a new name, and a sale under it": {
			gap: rows{
				row("1", "소유권보존", coOwners("2분의 1", "~~김옛날~~", "2분의 1", "~~이옛날~~")),
				row("1-1", "1번등기명의인표시변경", "김옛날의 성명(명칭)  김가상"),
				row("1-2", "1번등기명의인표시경정", "이옛날의 성명 이예시"), row("2", "1번이예시지분전부이전", coOwners("2분의 1", "김가상")),
			},
		},
		"a correction": {
			gap: rows{
				row("1", "소유권보존", "~~소유자  김가상  700101-*******~~"),
				row("1-1", "1번소유권경정", coOwners("3분의 2", "김가상", "3분의 1", "이예시")),
			},
			owners: "김가상 2/3; 이예시 1/3",
		},
		"a completed 가등기 is a sale and no right": {
			gap: rows{firstTitle, withSubRows(row("2", "소유권이전청구권가등기", person("가등기권자", "이예시")),
				row("", "소유권이전", person("소유자", "이예시")))}, owners: "이예시 1/1",
		},
		"a cancelled 본등기 leaves the 가등기": {
			gap: rows{
				firstTitle, withSubRows(row("2", "소유권이전청구권가등기", person("가등기권자", "이예시")),
					struck(row("", "소유권이전", person("소유자", "이예시")))),
				row("3", "2번소유권이전등기말소", ""),
			},
			rights: "갑구 2 provisional_registration",
		},
		"foreigners": {
			gap: rows{
				row("1", "소유권보존",
					"공유자\n지분 2분의 1\n미합중국인 존가상  700101-*******\n    미합중국 가상주 보기로 12\n국적  미합중국\n지분 2분의 1\n"+
						"이예시  700101-*******"+home),
			},
			owners: "존가상 1/2; 이예시 1/2",
		},
		"carried over from paper in mid-history": {
			gap: rows{
				row("1\n(전 3)", "소유권일부이전", coOwners("2분의 1", "김가상")),
				row("2\n(전 7)", "정모형지분전부이전", coOwners("2분의 1", "이예시")),
			},
			owners: "김가상 1/2; 이예시 1/2",
		},
		"a current-only copy leaves out the sellers": {
			currentOnly: true,
			gap: rows{
				row("3", "소유권이전", coOwners("2분의 1", "김가상")), row("9", "5번정모형지분전부이전", coOwners("2분의 1", "이예시")),
			},
			owners: "김가상 1/2; 이예시 1/2",
		},
		"shares short of the whole are doubted": {
			gap: rows{row("1", "소유권보존", coOwners("2분의 1", "김가상"))}, owners: "김가상 1/2", doubts: "SHARES_UNBALANCED",
		},
		"an unknown seller is doubted": {
			gap:    rows{halves, row("2", "1번정모형지분전부이전", coOwners("2분의 1", "박보기"))},
			owners: "김가상 1/2; 이예시 1/2; 박보기 1/2", doubts: "TRANSFER_UNCLEAR 갑구 2",
		},
		"but not once the whole is sold again": {
			gap: rows{
				halves, row("2", "1번정모형지분전부이전", coOwners("2분의 1", "박보기")),
				row("3", "공유자전원지분전부이전", person("소유자", "김가상")),
			},
		},
		"a sale to nobody is doubted": {gap: rows{firstTitle, row("2", "소유권이전", "")}, doubts: "TRANSFER_UNCLEAR 갑구 2"},
	})
}

func TestJointOwnersShareEqually(t *testing.T) {
	joint := func(names ...string) string {
		const rest = "  700101-*******" + home
		return "합유자\n" + strings.Join(names, rest+"\n") + rest
	}
	reading := readPrinted(t, apartment(rows{
		row("1", "소유권보존", joint("~~김가상~~", "~~이예시~~", "~~박보기~~")), row("1-1", "1번합유명의인변경", joint("김가상", "최견본")),
	}, nil))
	require.Empty(t, reading.Doubts)
	assert.Equal(t, "김가상 1/2; 최견본 1/2", ownersIn(reading))
	assert.True(t, reading.Owners[0].Joint && reading.Owners[1].Joint)
}

func TestOwnerKeepsTheDayOfTheirFirstShare(t *testing.T) {
	reading := readPrinted(t,
		apartment(rows{halves, filedOn("2024년6월3일", row("2", "1번이예시지분전부이전", coOwners("2분의 1", "김가상")))}, nil))
	assert.Equal(t, "2", reading.Owners[0].Rank)
	assert.Equal(t, "2020-03-02", reading.Owners[0].Since.String())
}

func TestPartiesHoldEveryName(t *testing.T) {
	for details, want := range map[string]string{
		"채무자\n  김가상" + home + "\n  이예시" + home + "\n근저당권자  (주)가상은행  000011-0000001" +
			home: "채무자 김가상; 채무자 이예시; 근저당권자 (주)가상은행 법인",
		"채무자\n  김가상\n    가상국 보기주 12\n  이예시\n    가상국 보기주 14": "채무자 김가상; 채무자 이예시",
		"채권자  가상보기견본모형유동화전문\n        유한회사" + home:           "채권자 가상보기견본모형유동화전문유한회사 법인",
		"권리자  가상구(서울특별시)  1234\n대위자  박보기 서울 마포구 가상동 1":      "권리자 가상구(서울특별시) 법인; 대위자 박보기",
		"채권자  김공사  700101-1234567" + home + "\n  대표자  정모형":  "채권자 김공사; 대표자 정모형",
		"최견본의 주소 서울특별시 마포구 가상로 10":                          "등기명의인 최견본",
		"김옛날의 성명(명칭) 김가상":                                   "등기명의인 김옛날; 등기명의인 김가상",
		"공동담보  토지 서울특별시 마포구 가상동 1\n          김가상,이예시지분":     "등기명의인 김가상; 등기명의인 이예시",
		coOwners("2분의 1", "김가상", "2분의 1", "이예시"):            "공유자 김가상; 공유자 이예시",
	} {
		e := readPrinted(t, apartment(rows{firstTitle, row("2", "압류", details)}, nil)).Entries[1]
		assert.Equal(t, want, partiesIn(e), details)
	}
	e := readPrinted(t, apartment(rows{firstTitle, row("2", "1번이예시지분전부및 박보기지분,최견본지분가처분", "")}, nil)).Entries[1]
	assert.Equal(t, "등기명의인 이예시; 등기명의인 박보기; 등기명의인 최견본", partiesIn(e))
}

func partiesIn(e registry.Entry) string {
	return listed(e.Parties, func(p registry.Party) string {
		if p.Corporate {
			return p.Label + " " + p.Name + " 법인"
		}
		return p.Label + " " + p.Name
	})
}
