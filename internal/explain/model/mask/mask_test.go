package mask_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/explain/model/mask"
)

func masker() *mask.Masker {
	return mask.New([]registry.Reading{{
		Property: registry.Property{Address: "서울특별시 마포구 가상동 12-3 공동주택 제2층 제201호"},
		Entries: []registry.Entry{{Rank: "2", Parties: []registry.Party{
			{Name: "김가상", Address: "서울특별시 마포구 중앙 상가 7"}, {Name: "주식회사 예시은행", Corporate: true}, {Name: "국"},
		}}},
	}}, "표임대, 차보기")
}

func TestOnlyOrdinaryWordsAndSafeFiguresAreShown(t *testing.T) {
	for text, want := range map[string]string{
		"2번김가상지분가압류":  "2번[PERSON1]지분가압류",
		"2번독고보기지분가압류": "2번[HIDDEN1]지분가압류",
		"2번지분압류":      "2번지분압류",
		"채무자 김\n가상 근저당권자 주식회사예\n시은행":        "채무자 [PERSON1] 근저당권자 [ORG1]",
		norm.NFD.String("김가상의 주소"):          "[PERSON1]의 주소",
		"임대인 표임대 및 차보기":                     "임대인 [PERSON1] 및 [PERSON2]",
		"소유자 이\n무명 채무자 박견\n본":               "소유자 [HIDDEN1] 채무자 [HIDDEN2]",
		"소유자 이전 700101-1234567":             "소유자 [HIDDEN1]",
		"주소 서울특별시 마포구 중앙 상가 7":              "주소 [HIDDEN1]",
		"건물 공동주택 제201호":                     "건물 [HIDDEN1]",
		"토지 가상동 2번지, 견본로 2번길 15, 77번":       "토지 [HIDDEN1]",
		"강제경매개시결정(2023타경1234)":              "강제경매개시결정([HIDDEN1])",
		"권리자 국 처분청 가상세무서장":                  "권리자 국 처분청 [HIDDEN1]",
		"생년월일 1971년3월4일":                    "[HIDDEN1]",
		"1971. 3. 4.생":                      "[HIDDEN1]",
		"계좌 110-123-456789 a@example.com 甲": "계좌 [HIDDEN1]",
		"[PERSON1]": "[HIDDEN1]",
	} {
		assert.Equal(t, want, masker().Text(text), text)
	}
}

func TestLegalWordingPassesWhole(t *testing.T) {
	for _, text := range []string{
		"채권최고액 금120,000,000원 존속기간 2020년 1월 13일까지 이자 연 4.5% 지분 2분의 1",
		"임차보증금 금일억이천만원정 보증금5,000만원",
		"금지사항 매매, 증여, 전세권, 저당권, 임차권의 설정 기타일체의 처분행위 금지",
		"특약 전세권자는 설정자의 승낙 없이 전세권을 타인에게 양도하거나 임대하지 못한다",
		"약정 수증자가 먼저 사망하면 소유권은 증여자에게 돌아간다",
		"이 주택은 민간임대주택에 관한 특별법 제43조제1항에 따라 임대사업자가 임대의무기간과 임대료 증액기준을 준수해야 하는 민간임대주택임",
		"2번근저당권설정등 기말소",
	} {
		assert.Equal(t, text, masker().Text(text))
	}
}

// Names that the reader has missed are the ones that the vocabulary alone must stop.
func TestNoCommonNameIsSpelledByTheVocabulary(t *testing.T) {
	given := strings.Fields(`가상 민준 서준 도윤 예준 시우 하준 지호 주원 지후 준우 서연 서윤 지우 서현 하은 하윤 민서 지유 윤서 지은 수빈 유진 지원 은지 지혜 수진 미영
		정은 상은 은주 현주 영수 성호 정호 상훈 성일 정일 상일 영자 순자 정자 미자 정희 영희 상용 재용 정한 정인 지인 해인 유나 지나 상만 정수 지용 지상 정권 의진`)
	for _, surname := range "김이박최정강조윤장임한오서신권황안송전홍유고문양손배백허남심노하곽성차주우구민류나진지엄채원천방공현함변" {
		for _, name := range given {
			for _, frame := range []string{"소유자 %s", "소유자%s", "%s의 동의", "%s에게 양도", "2번%s지분압류"} {
				assert.NotContains(t, masker().Text(strings.Replace(frame, "%s", string(surname)+name, 1)),
					string(surname)+name)
			}
		}
	}
}

func TestRestoreFitsTheParticleToTheName(t *testing.T) {
	m := masker()
	for _, name := range []string{"김가상", "차보기", "한모델", "JOHN", "주식회사예시은행"} {
		m.Name(name)
	}
	assert.Equal(t, "김가상은 차보기를 김가상으로 한모델로 JOHN이(가) 차보기가 차보기이며 주식회사예시은행과 [PERSON9]",
		m.Restore(
			"[PERSON1]는 [PERSON2]을 [PERSON1]로 [PERSON3](으)로 [PERSON4]가 [PERSON2]이(가) [PERSON2]이며 [ORG1]와 [PERSON9]"))
}

func TestAParticleSuitsTheWordBeforeAnAside(t *testing.T) {
	m := masker()
	assert.Equal(t, "갑구 2번 압류(보기(주), 말소됨)는 ", m.Restore(m.Refer("E1", "갑구 2번 압류(보기(주), 말소됨)")+"은 "))
}

func FuzzText(f *testing.F) {
	f.Add("2번김가상지분 금1,000원 2020.1.2 가상동 2번지", "의 동의")
	f.Fuzz(func(t *testing.T, before, after string) {
		masked := masker().Text(before + " 독고보기 700101-1234567 " + after)
		assert.NotRegexp(t, `독고|700101|[a-z]`, masked)
	})
}
