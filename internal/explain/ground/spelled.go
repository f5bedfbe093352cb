package ground

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/deedcheck/deedcheck/internal/won"
)

var (
	smallWords = strings.Fields(
		"zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen " +
			"seventeen eighteen nineteen")
	tensWords = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")
	scales    = map[string]int64{
		"thousand": 1e3, "k": 1e3, "million": 1e6, "mil": 1e6, "mn": 1e6, "m": 1e6, "eok": 1e8, "billion": 1e9,
		"bn": 1e9, "b": 1e9, "trillion": 1e12,
	}

	numberWord    = `(?:` + strings.Join(slices.Concat(smallWords, tensWords), "|") + `)\b`
	scaleWord     = `(?:hundred|thousand|million|billion|trillion)\b`
	englishNumber = regexp.MustCompile(`\b(?:(?:half )?an? ` + scaleWord + `|` + numberWord + `)(?:[ -]` + numberWord +
		`|[ -]` + scaleWord + `(?: and ` + numberWord + `)?)*`)

	singles = strings.NewReplacer("a single ", "1 ", "a sole ", "1 ", "only one ", "1 ", " 하나가 ", " 1건이 ", " 하나만 ",
		" 1건만 ", " 하나뿐", " 1건뿐", " 하나입", " 1건입")

	nativeWords  = strings.Fields("한 두 세 네 다섯 여섯 일곱 여덟 아홉 열")
	nativeNumber = regexp.MustCompile(`(^|[^가-힣])(열?)(` + strings.Join(nativeWords, "|") + `) ?(건|개|명|차례)`)
	// One syllable alone is a number only before 퍼센트: 이 and 일 are everyday words too.
	sinoNumber = regexp.MustCompile(`(^|[^가-힣\d])(?:([일이삼사오육칠팔구십백천]{2,}) ?(년|월|번|프로|퍼센트)|([일이삼사오육칠팔구십백]) ?(퍼센트))`)
)

// inDigits rewrites the numbers that are spelled in words. Korean sums are left to package won.
func inDigits(text string) string {
	text = singles.Replace(text)
	text = englishNumber.ReplaceAllStringFunc(text, func(words string) string {
		return strconv.FormatInt(englishValue(words), 10)
	})
	text = replace(nativeNumber, text, func(m []string) string {
		value := slices.Index(nativeWords, m[3]) + 1
		if m[2] != "" {
			value += 10
		}
		return m[1] + strconv.Itoa(value) + m[4]
	})
	return replace(sinoNumber, text, func(m []string) string {
		value, err := won.Parse(m[2] + m[4])
		if err != nil {
			return m[0]
		}
		return m[1] + strconv.FormatInt(value, 10) + m[3] + m[5]
	})
}

func englishValue(words string) int64 {
	var total, group int64
	for _, word := range strings.FieldsFunc(words, func(r rune) bool { return r == ' ' || r == '-' }) {
		switch {
		case slices.Contains(smallWords, word):
			group += int64(slices.Index(smallWords, word))
		case slices.Contains(tensWords, word):
			group += int64(slices.Index(tensWords, word)+2) * 10
		case word == "hundred":
			group = max(group, 1) * 100
		case scales[word] > 0:
			total, group = total+max(group, 1)*scales[word], 0
		}
	}
	if strings.HasPrefix(words, "half") {
		return (total + group) / 2
	}
	return total + group
}

// replace is ReplaceAllStringFunc with the groups of each match.
func replace(pattern *regexp.Regexp, text string, with func(groups []string) string) string {
	var out strings.Builder
	end := 0
	for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
		groups := make([]string, len(match)/2)
		for i := range groups {
			if match[2*i] >= 0 {
				groups[i] = text[match[2*i]:match[2*i+1]]
			}
		}
		out.WriteString(text[end:match[0]] + with(groups))
		end = match[1]
	}
	return out.String() + text[end:]
}
