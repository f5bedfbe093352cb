package contract

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/registry"
)

// sideLabels stand in a cell of their own, halfway down beside several rows, and some are written downwards.
var sideLabels = strings.Fields(`소재지 토지 건물 임대할부분 임차할부분 계약의종류 보증금 계약금 중도금 잔금 차임(월세) 차임 월세 관리비
	특약사항 임대인 임차인 개업공인중개사 공인중개사`)

// liftLabels moves each side label to the start of the first row of its cell, so that it comes before all of its value.
func liftLabels(rows [][]*char, strokes []pdfpage.Stroke) [][]*char {
	lifted := map[*char]bool{}
	for i := range rows {
		label, from := labelAt(rows, i)
		if label == nil || lifted[label[0]] {
			continue
		}
		top, right := label[0].Baseline-1.5*label[0].Size, label[len(label)-1].Right
		if rule, ruled := ruleAbove(label[0], strokes); ruled {
			top = rule
		} else if len(from) == 1 {
			continue
		}
		first := i
		for first > 0 && len(rows[first-1]) > 0 && rows[first-1][0].Baseline > top && rows[first-1][0].Left > right {
			first--
		}
		for _, row := range from {
			rows[row] = rows[row][len(label)/len(from):]
		}
		rows[first], lifted[label[0]] = slices.Concat(label, rows[first]), true
	}
	return slices.DeleteFunc(rows, func(row []*char) bool { return len(row) == 0 })
}

// labelAt returns the side label that a row begins with or begins, and the rows that it is in.
func labelAt(rows [][]*char, i int) (label []*char, from []int) {
	if len(rows[i]) == 0 {
		return nil, nil
	}
	first := rows[i][0]
	standsApart := func(row []*char, count int) bool {
		return len(row) == count || len(row) > count && row[count].Left-row[count-1].Right > 0.5*first.Size
	}
	for _, words := range sideLabels {
		if !strings.HasPrefix(words, string(first.Char)) {
			continue
		}
		wanted := []rune(words)
		if standsApart(rows[i], len(wanted)) &&
			slices.EqualFunc(rows[i][:len(wanted)], wanted, func(c *char, r rune) bool { return c.Char == r }) {
			return rows[i][:len(wanted)], []int{i}
		}
		label, from = nil, nil
		for row := i; row < len(rows) && len(label) < len(wanted); row++ {
			if len(rows[row]) == 0 || math.Abs(rows[row][0].Left-first.Left) > first.Size/2 {
				continue
			}
			c := rows[row][0]
			if apart := registry.JamoApart(c.Char, wanted[len(label)]); apart > 1 || apart == 1 && !c.Unsure ||
				!standsApart(rows[row], 1) {
				break
			}
			label, from = append(label, c), append(from, row)
		}
		if len(label) == len(wanted) {
			for n, c := range label {
				c.Char = wanted[n]
			}
			return label, from
		}
	}
	return nil, nil
}

func ruleAbove(c *char, strokes []pdfpage.Stroke) (y float64, found bool) {
	for _, s := range strokes {
		if s.X1-s.X0 > s.Y1-s.Y0 && s.X0 < c.Right && s.X1 > c.Left && s.Y0 < c.Baseline-c.Size/2 && s.Y0 > y {
			y, found = s.Y0, true
		}
	}
	return y, found
}

// vocabulary is the words on which reading a contract turns.
var vocabulary = func() (words [][]rune) {
	for word := range strings.FieldsSeq(`임대인 임차인 임대차 계약 소재지 임대할부분 임차할부분 보증금 계약금 중도금 잔금 차임 월세 원정
		인도 까지 기간 특약사항 증명하기 위하여 성명 대리인 주소 주민등록번호 공인중개사 사무소 영수자 예금주 계좌 면적 전입신고 확정일자 근저당
		권리관계 반환 승계 않는다 없다 있다 경우 대출 말소 충당금 갱신`) {
		words = append(words, []rune(word))
	}
	return words
}()

// repair corrects the syllables of a row that are near a word of the vocabulary.
func repair(row []*char) {
	for start, c := range row {
		if c.Char == '윌' && start > 0 && unicode.IsDigit(row[start-1].Char) {
			c.Char = '월'
		}
		for _, word := range vocabulary {
			part := row[start:min(start+len(word), len(row))]
			if slips, near := slipsFrom(word, part); near {
				for i, c := range part {
					// The rest of a longer word vouches for it.
					c.Char, c.Unsure = word[i], c.Unsure && slips > 0 && len(word) < 3
				}
			}
		}
	}
}

// slipsFrom counts the letters in which some characters differ from a word. The longer it is, the more may, and one
// that was unsure counts for half.
func slipsFrom(word []rune, part []*char) (slips int, near bool) {
	if len(part) < len(word) {
		return 0, false
	}
	for i, c := range part {
		apart := registry.JamoApart(c.Char, word[i])
		if apart > 2 || apart == 2 && (!c.Unsure || len(word) < 4) {
			return 0, false
		}
		if slips += apart; !c.Unsure {
			slips += apart
		}
	}
	return slips, slips < len(word) || slips == len(word) && slips > 3
}
