package registry

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// repairFigures puts back the digits and hyphens that OCR mistakes for letters. Its result is as long as s.
func repairFigures(s string) string {
	return strings.Map(func(char rune) rune {
		switch char {
		case 'l', 'I', '|', '!', 'i', ']':
			return '1'
		case 'O', 'o':
			return '0'
		case '~', '_', '=':
			return '-'
		}
		return char
	}, s)
}

// vocabulary is the words from which a 등기목적 is built, apart from ranks and names.
var vocabulary = strings.Fields(`
	소유권 소유권보존 소유권이전 소유권일부이전 소유권이전청구권 청구권가등기 담보가등기 가등기 공유자전원 지분 지분전부 지분일부 전부이전 일부이전
	근저당권 근저당권설정 근저당권이전 근저당권변경 근저당권부채권 저당권 질권 근질권 질권설정 근질권설정 공동담보 담보추가
	전세권 전세권설정 전세권변경 주택임차권 임차권 임차권설정 지상권 지상권설정 구분지상권 지역권 지역권설정
	압류 가압류 참가압류 가처분 임의경매개시결정 강제경매개시결정 공매공고 환매특약 본압류로의이행
	신탁 신탁등기 금지사항 금지사항등기 민간임대주택등기 주의사항 약정 예고등기 파산선고 회생절차 대지권 합유명의인
	등기명의인표시 등기 등기말소 말소 회복 설정 이전 변경 경정 소멸 전부 일부 갑구 을구 시기부`)

// Costs of explaining a 등기목적, in tenths of a wrong character.
const (
	unexplainedCost = 11
	jamoCost        = 4
	longestPurpose  = 400
)

// repairPurpose corrects a 등기목적 to the nearest string of vocabulary words. It only replaces
// characters, and leaves ranks, names and whatever is near no word as they were read.
func repairPurpose(purpose text) text {
	chars := []rune(purpose.s)
	if len(chars) > longestPurpose {
		return purpose
	}
	fixed := nameMask(purpose.s)
	// cost[i] is the cheapest explanation of chars[i:], and choice[i] the word that it begins with.
	cost, choice := make([]int, len(chars)+1), make([][]rune, len(chars))
	for i := len(chars) - 1; i >= 0; i-- {
		cost[i], choice[i] = cost[i+1]+unexplainedCost, chars[i:i+1]
		for _, word := range vocabularyRunes {
			end := i + len(word)
			if end > len(chars) {
				continue
			}
			if slips, ok := wordCost(chars[i:end], word, fixed[i:end]); ok && cost[end]+slips < cost[i] {
				cost[i], choice[i] = cost[end]+slips, word
			}
		}
	}
	var repaired textBuilder
	for i, at := 0, 0; i < len(chars); {
		for _, char := range choice[i] {
			repaired.addRune(char, purpose.marks[at])
			at += utf8.RuneLen(chars[i])
			i++
		}
	}
	return repaired.text()
}

var vocabularyRunes = func() [][]rune {
	words := make([][]rune, len(vocabulary))
	for i, word := range vocabulary {
		words[i] = []rune(word)
	}
	return words
}()

// nameMask marks the characters of a 등기목적 that are ranks or names, and so not to be corrected.
func nameMask(purpose string) []bool {
	for _, name := range sharers(purpose) {
		purpose = strings.ReplaceAll(purpose, name, strings.Repeat("0", utf8.RuneCountInString(name)))
	}
	var mask []bool
	for _, char := range purpose {
		mask = append(mask, char == '번' || char == ',' || '0' <= char && char <= '9')
	}
	return mask
}

// wordCost returns the cost of reading chars as word, if that is near enough for a word of its length.
func wordCost(chars, word []rune, fixed []bool) (int, bool) {
	cost := 1 // Of two explanations that fit, the one in fewer words wins.
	for i, char := range chars {
		if char != word[i] && fixed[i] {
			return 0, false
		}
		cost += jamoCost * JamoApart(char, word[i])
	}
	return cost, cost <= 1+jamoCost*(len(word)-1)
}

// JamoApart returns in how many of their three letters two syllables differ.
func JamoApart(a, b rune) int {
	const vowels, finals = 21, 28
	if a == b {
		return 0
	}
	if !isHangul(a) || !isHangul(b) {
		return 3
	}
	a, b = a-'가', b-'가'
	apart := 0
	for _, differs := range []bool{a/(vowels*finals) != b/(vowels*finals), a/finals%vowels != b/finals%vowels,
		a%finals != b%finals} {
		if differs {
			apart++
		}
	}
	return apart
}

var allLabels = slices.Concat(prefixLabels, partyLabels)

// guessLabel returns the label that a line nearly begins with, and where it ends. OCR may also have
// lost the space after it.
func guessLabel(s string) (label string, end int) {
	const longestLabel = 9
	var chars []rune
	var ends []int
	for at, char := range s {
		if char != ' ' && len(chars) < longestLabel {
			chars, ends = append(chars, char), append(ends, at+utf8.RuneLen(char))
		}
	}
	best := 0
	for _, candidate := range allLabels {
		word := []rune(candidate)
		if len(word) > len(chars) {
			continue
		}
		cost, ok := wordCost(chars[:len(word)], word, make([]bool, len(word)))
		at := ends[len(word)-1]
		// A three-syllable name can be near a three-syllable label, so those must be all but exact.
		short := len(word) <= 3
		if short && (cost > 1+jamoCost ||
			cost > 1 && (at == len(s) && candidate != "공유자" || findNumber(strings.TrimSpace(s[at:])) == 0)) {
			continue
		}
		if score := 3*jamoCost*len(word) - cost; ok && score > best {
			label, end, best = candidate, at, score
		}
	}
	return label, end
}

// repairFolios numbers the pages whose number OCR missed or misread, where there are as many pages as the rest
// say and one number is left over, or most are in their own places. A page swapped for another still shows in
// the ranks.
func repairFolios(sheets []*sheet) {
	var lost []*sheet
	taken, inPlace := map[int]bool{}, true
	for i, s := range sheets {
		if s.folios != len(sheets) || taken[s.folio] {
			lost = append(lost, s)
			continue
		}
		taken[s.folio], inPlace = true, inPlace && s.folio == i+1
	}
	if len(taken) == 0 || len(lost) > 1 && (!inPlace || len(lost) > len(sheets)/4) {
		return
	}
	folio := 1
	for _, s := range lost {
		for taken[folio] {
			folio++
		}
		if s.tolerant && !slices.ContainsFunc(sheets, func(other *sheet) bool {
			return other != s && other.folio == s.folio && s.retakes(other)
		}) {
			s.folio, s.folios = folio, len(sheets)
		}
		folio++
	}
}

// repairStruckRanks gives a struck rank that cannot follow the last one the nearest that can, since a strike hides a
// hyphen or the bar of a 4. A 말소 must still name the rank, and a lost row still shows in the next live one.
func repairStruckRanks(entries []*entry) {
	last := "0"
	for i, e := range entries {
		main, _ := leadingNumber(last)
		own := strconv.Itoa(main)
		next := []string{strconv.Itoa(main + 1)}
		fits := e.Rank == next[0] || strings.HasPrefix(e.Rank, own+"-") || strings.Contains(e.Rank, "(") ||
			e.twin != "" || i > 0 && entries[i-1].main.effect == restores
		if e.recognised && e.Cancelled && !fits && (e.Rank == last || !isNamedLater(e, entries[i+1:])) {
			if main > 0 {
				next = append(next, addendaAfter(last)...)
			}
			// Of two that are as near, one that names the last main rank is its 부기.
			if strings.HasPrefix(e.Purpose, own) {
				slices.Reverse(next)
			}
			figures := func(rank string) string { return strings.ReplaceAll(rank, "-", "") }
			e.Rank = slices.MinFunc(next, func(a, b string) int {
				return editDistance(figures(e.Rank), figures(a), false) -
					editDistance(figures(e.Rank), figures(b), false)
			})
		}
		if number, _ := leadingNumber(e.Rank); number >= main && e.Rank != "" {
			last = e.Rank
		}
	}
}

// isNamedLater reports whether a later entry names the rank that e was read as, and none of them has it.
func isNamedLater(e *entry, later []*entry) bool {
	return slices.ContainsFunc(later, func(other *entry) bool { return slices.Contains(other.main.named, e.Rank) }) &&
		!slices.ContainsFunc(later, func(other *entry) bool { return other.Rank == e.Rank })
}

// addendaAfter returns the 부기 ranks that may follow a rank: its first, and the next of each that it hangs from.
func addendaAfter(rank string) []string {
	next := []string{rank + "-1"}
	for ; parentRank(rank) != ""; rank = parentRank(rank) {
		number, _ := leadingNumber(rank[len(parentRank(rank))+1:])
		next = append(next, parentRank(rank)+"-"+strconv.Itoa(number+1))
	}
	return next
}
