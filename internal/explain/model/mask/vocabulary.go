package mask

import (
	_ "embed"
	"strings"
)

//go:embed words.txt
var wordList string

var (
	stems = wordSet(wordList)
	// endings follow a stem, a name or a figure, and never stand alone.
	endings = wordSet(`및 은 는 이 가 을 를 의 에 와 과 도 만 로 으로 에서 에게 께 부터 까지 마다 보다 나 이나 이며 이고 이다 임 인 이라 로서 으로서 로써 으로써
		한 할 함 해 해야 하여 하여야 하고 하는 하며 하면 하지 하기 하거나 한다 하다 하였 하되 하도록 하더라도 합니다 했 음 다 거나 지 고 야 며 면
		된 될 됨 되어 되고 되는 되며 되면 되지 되기 되거나 된다 되었 됩니다 받은 받을 시킬 시키는 케 키로`)
	// suffixes make a noun of a noun, and come before any ending.
	suffixes = wordSet("자 권 금 액 일 료 비 세 서 시 상 등 중 후 전 내 용 적 분 법 부 간 별 물 들")
	// loners are the syllables that are words by themselves.
	loners = wordSet("및 등 그 이 수 것 본 위 각 단 시 때 국 중 후 전 내 외 더 할 한 될 된 함 월 연 날 안")
)

const (
	longestWord = 8 // syllables
	maxEndings  = 2 // three could spell a name

	surnames   = "김이박최정강조윤장임한오서신권황안송전홍유고문양손배백허남심노하곽성차주우구민류나진지엄채원천방공현함변염여추도소석선설마길연위표명기반왕금옥육인맹제모탁국어은편용예경봉사부가"
	givenNames = "가건경광규근기나남다대도동명미민병보상서석선성세소수순슬승시아연영예용우원유윤은의인일자재정종주준중지진찬창채철태하해현형혜호화효희"
	// nameEnds are the endings and suffixes that also end names.
	nameEnds = "은인일자서상용한후중만금권시이도나지해"
)

func wordSet(list string) map[string]bool {
	set := map[string]bool{}
	for line := range strings.Lines(list) {
		if !strings.HasPrefix(line, "#") {
			for _, word := range strings.Fields(line) {
				set[word] = true
			}
		}
	}
	return set
}

// ordinary reports whether word is spelled wholly from the vocabulary. An attached word, one that
// directly follows a name or a figure, may begin with an ending.
func ordinary(word []rune, attached bool) bool {
	return len(word) > 0 && spelledLengths(word, attached, 0)[len(word)]
}

// spelledLengths reports, for each length, whether that much of word is spelled from the vocabulary
// with no part of it ending after the first cut syllables.
func spelledLengths(word []rune, attached bool, cut int) []bool {
	spelled := make([]bool, len(word)+1)
	// room[i] is how many more endings may follow the first i syllables; one more, and a suffix may.
	room := make([]int, len(word)+1)
	spelled[0] = true
	if attached {
		room[0] = maxEndings + 1
	}
	for from := range word {
		for to := from + 1; spelled[from] && to <= min(from+longestWord, len(word)); to++ {
			switch piece := string(word[from:to]); {
			case to == cut:
			case stems[piece]:
				spelled[to], room[to] = true, maxEndings+1
			case to-from == 1 && (likeName(word[from:]) || endsName(word[:to])):
			case suffixes[piece] && room[from] > maxEndings:
				spelled[to], room[to] = true, max(room[to], maxEndings)
			case endings[piece] && room[from] > 0:
				spelled[to], room[to] = true, max(room[to], min(room[from], maxEndings)-1)
			}
		}
	}
	return spelled
}

// likeName reports whether word begins with what is likely a name. Such syllables never count as
// endings: 이하은 is 이하 with a particle, and also many women.
func likeName(word []rune) bool {
	return len(word) >= 3 && strings.ContainsRune(surnames, word[0]) &&
		strings.ContainsRune(givenNames, word[1]) && strings.ContainsRune(givenNames+nameEnds, word[2])
}

// endsName reports whether word's last syllable would turn a two-syllable word into a name.
func endsName(word []rune) bool {
	last := word[max(len(word)-3, 0):]
	return likeName(last) && stems[string(last[:2])] && strings.ContainsRune(nameEnds, last[2])
}

// unknownPart returns the part of a word to hide. A 등기목적 has no spaces, so the ordinary words
// around a name are worth keeping; but only long ones are, and at least a name's length is hidden,
// so that no half of a name passes for a word.
func unknownPart(word []rune, attached bool) (from, to int) {
	const nameLength, longestCompound = 3, 80
	if len(word) > longestCompound {
		return 0, len(word)
	}
	to = len(word)
	for start := nameLength; start < len(word); start++ {
		rest := word[start:]
		if (len(rest) > nameLength || string(rest) == "지분" || stems[string(rest)] && len(rest) == nameLength) &&
			ordinary(rest, false) {
			to = start
			break
		}
	}
	spelled := spelledLengths(word, attached, 0)
	for end := to - nameLength; end >= nameLength; end-- {
		if spelled[end] && stems[string(word[end-nameLength:end])] {
			return end, to
		}
	}
	return 0, to
}
