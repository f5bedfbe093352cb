package main

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/deedcheck/deedcheck/internal/document/recogniser"
)

// dice is the one source of chance.
type dice struct{ *rand.Rand }

func (d dice) chance(p float64) bool             { return d.Float64() < p }
func (d dice) between(low, high float64) float64 { return low + (high-low)*d.Float64() }

func pick[T any](d dice, from []T) T { return from[d.IntN(len(from))] }

var (
	frequent = []rune(recogniser.Frequent)
	symbols  = []rune(recogniser.Symbols + "‘’‘’“”–∼lll")
	// terms are what a verdict turns on.
	terms = strings.Fields(`소유권이전 소유권보존 소유자 공유자 지분 분의 근저당권설정 근저당권자 채권최고액 채무자 채권자 권리자 가압류 압류
		가처분 가등기 전세권설정 전세금 주택임차권 임차보증금 청구금액 거래가액 임의경매개시결정 강제경매 신탁 수탁자 등기말소 해지 해제 매매
		변경 경정 설정계약 주식회사 은행 협동조합 새마을금고 서울특별시 경기도 광역시 [집합건물] [건물] [토지] 【 】 표제부 갑구 을구 순위번호
		등기목적 접수 등기원인 열람일시 고유번호 이하여백 기록사항 없음 대지권 철근콘크리트 아파트 다세대주택 오피스텔 근린생활시설 위반건축물
		건축물대장 전유부분 용도 면적(㎡) ※ -- 임대인 임차인 보증금 계약금 잔금 특약사항 원정(₩ □`)
)

// text returns a made-up line. Its words need mean nothing, as a character is read from its own ink.
func (d dice) text() []rune {
	if d.chance(0.25) { // a rank, or a syllable of a banner
		return []rune(pick(d, []string{d.fill("9"), d.fill("9"), d.fill("99"), d.fill("9-9"), d.fill("1"), d.fill("19"),
			string(pick(d, frequent))}))
	}
	var line strings.Builder
	for range 1 + d.IntN(4) {
		line.WriteString(d.word() + pick(d, []string{"", " ", " ", " ", " ", "  "}))
	}
	return []rune(strings.TrimSpace(line.String()))
}

func (d dice) word() string {
	switch roll := d.IntN(100); {
	case roll < 50:
		return d.syllables()
	case roll < 62:
		return pick(d, terms)
	case roll < 68:
		return fmt.Sprintf(pick(d, []string{"(%s)", "%s,", "%s.", "%s(", "%s)", "%s-", "%s :", "[%s]"}), d.syllables())
	case roll < 91:
		return d.fill(pick(d, figures))
	case roll < 94:
		return d.some(4, func() rune { return 'A' + d.Int32N(26) })
	case roll < 99:
		return d.some(4, func() rune { return pick(d, symbols) })
	}
	return d.some(3, func() rune { return '一' + d.Int32N(20_000) })
}

func (d dice) some(most int, char func() rune) string {
	chars := make([]rune, 1+d.IntN(most))
	for i := range chars {
		chars[i] = char()
	}
	return string(chars)
}

func (d dice) syllables() string {
	return d.some(8, func() rune {
		switch roll := d.IntN(100); {
		case roll < 62:
			return pick(d, frequent)
		case roll < 97:
			return pick(d, recogniser.Standard())
		}
		return '가' + d.Int32N('힣'-'가'+1)
	})
}

var figures = []string{
	"9", "99", "9-9", "99-9", "9/9", "9/99", "9.", "9,", "999-99", "(전 9)", "9번", "99번", "제999호", "제9층",
	"제99999호", "금99,999,000원", "금999,000,000원", "금9,999,999원", "2099년9월99일", "1999년19월9일", "999999-*******",
	"999999-9999999", "99.99㎡", "9.9㎡", "999.9", "99분의 9", "9999.9.99.", "99시99분99초", "(9999카단999)", "999동",
}

// fill puts a digit for each 9 of a pattern.
func (d dice) fill(pattern string) string {
	return strings.Map(func(char rune) rune {
		if char == '9' {
			return '0' + d.Int32N(10)
		}
		return char
	}, pattern)
}
