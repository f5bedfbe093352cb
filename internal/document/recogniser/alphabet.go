package recogniser

import (
	"math"
	"slices"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/korean"
)

// What a cut can be.
const (
	Inside   = iota // a character
	Between         // two characters
	AtSpace         // between two words
	CutKinds        // counts them
)

// What the ink between two cuts can be, besides a character.
const (
	Miscut  rune = -1             // a part of one, or more than one
	Nothing rune = ' '            // dirt, or the strike across a gap
	Unknown rune = utf8.RuneError // a character that is not in the alphabet, such as a Chinese one
)

// Symbols is the alphabet, less the syllables. A small L is read as 1, from which only its neighbours tell it.
const Symbols = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz" +
	`!"#$%&'()*+,-./:;<=>?@[]_~·₩※■□○㎡㈜【】①②③④⑤`

// A syllable is named by its three letters, each learnt from every syllable that has it. So all 11,172 can be read.
const firstSyllable, initials, vowels, finals = '가', 19, 21, 28

var kinds = append([]rune{firstSyllable, Miscut, Nothing, Unknown}, []rune(Symbols)...)

// Heads parts the namer's outputs into its choices: the kind of ink, whether it is struck, and a syllable's letters.
var Heads = func() []int {
	bounds := []int{0}
	for i, size := range []int{len(kinds), 2, initials, vowels, finals} {
		bounds = append(bounds, bounds[i]+size)
	}
	return bounds
}()

// IsSyllable reports whether a character is one of Hangul.
func IsSyllable(char rune) bool {
	return char >= firstSyllable && char < firstSyllable+initials*vowels*finals
}

// Choices returns what each of the namer's heads should choose for a character.
func Choices(char rune, struck bool) []int {
	choices := []int{0, 0}
	if struck {
		choices[1] = 1
	}
	if n := int(char - firstSyllable); IsSyllable(char) {
		return append(choices, n/(vowels*finals), n/finals%vowels, n%finals)
	}
	choices[0] = slices.Index(kinds, char)
	return choices
}

// Frequent has the syllables of which nearly all names, addresses and legal wording are made.
const Frequent = "가각간갈감갑강같개객거건걸검겁게겨격견결겸경계고곡곤골곳공과곽관광괴교구국군굴궁권귀규균그극근글금급기긴길김까꽃꿈" +
	"나낙난날남납낭내냉너널네넷녀년념녕노녹논농뇌누눈뉴느는늘능니님다단달담답당대댁더덕던데덴도독돈돌동된될됨두둔드득든들등디따때또뜨뜰" +
	"라락란람랑래랜략량러럭런레렉렌려력련렬렴령례로록론롯뢰료룡루류륙륜률르른를름릉리릭린림립링" +
	"마막만말망맞매맥맨머메멘며면멸명모목몰몽묘무묵문물뮤므미민밀및바박반받발밤방밭배백버번벌범법베벤벨벽변별병보복본볼봄봉부북분불붕뷰브블비빈빌빙빛" +
	"사삭산살삼삽상새색샘생샤서석선설섬섭성세센셀션소속손솔송쇄쇠수숙순술숭숲쉐슈스슬습승시식신실심십싱쌍써씨" +
	"아악안알암압앙앞애액앤야약양어억언얼엄업없었에엔엘엠여역연열염엽였영예오옥온올옹와완왕외요욕용우욱운울움웅워원월웨웰위윈유육윤율융으은을음읍응의이익인일임입있잉" +
	"자작잔잠잡장재쟁저적전절점접정제젠조족존종좌죄주죽준줄중즈즉즌증지직진질집징차착찬찰참창채책처척천철첨청체초촉촌총최추축춘출충취츠측층치칙친칠침칭" +
	"카캐캠커컨컬케코콘콜쿠퀸크큰클키킹타탁탄탈탑탕태택터테텍텔토통퇴투튼트특틀티팀파판팔패팩팰퍼페펠편평폐포폭폴표푸풀품풍퓨프플피픽필" +
	"하학한할함합항해핵행향허헌험헤혁현혈협형혜호혹혼홀홈홍화확환활황회획횡효후훈훤휘휴흑흔흠흥희흰히힐힘"

// Standard returns the 2,350 syllables of KS X 1001, which are all that most fonts have.
var Standard = sync.OnceValue(func() []rune {
	var encoded []byte
	for i := range 2350 {
		encoded = append(encoded, byte(0xb0+i/94), byte(0xa1+i%94))
	}
	text, _ := korean.EUCKR.NewDecoder().Bytes(encoded) // every pair is valid
	return []rune(string(text))
})

// usage says of each syllable how much likelier it is than its letters suggest.
var usage = sync.OnceValue(func() []float32 {
	weights := slices.Repeat([]float32{0.005}, initials*vowels*finals)
	for _, syllable := range Standard() {
		weights[syllable-firstSyllable] = 0.2
	}
	for _, syllable := range Frequent {
		weights[syllable-firstSyllable] = 1
	}
	return weights
})

// naming is what the namer makes of some ink.
type naming struct {
	char rune
	// whole is the probability that the ink is one character, and share that it then is this one.
	whole, share float64
	// struck is the logarithm of the odds that a line runs through it.
	struck float64
}

func name(scores []float32) naming {
	const least, miscut = 1e-6, 1
	head := func(i int) []float32 { return scores[Heads[i]:Heads[i+1]] }
	kind := Softmax(head(0))
	n := naming{whole: max(1-float64(kind[miscut]), least), struck: float64(head(1)[1] - head(1)[0])}
	// Ink that is likely no one character may still be the best there is, but is never sure.
	kind[miscut] = 0
	best := slices.Index(kind, slices.Max(kind))
	n.char, n.share = kinds[best], max(float64(kind[best])/math.Sqrt(n.whole), least)
	if best == 0 {
		syllable, share := spell(Softmax(head(2)), Softmax(head(3)), Softmax(head(4)))
		n.char, n.share = syllable, n.share*float64(share)
	}
	return n
}

// spell returns the likeliest syllable by the probabilities of its letters, and its own.
func spell(initial, vowel, final []float32) (syllable rune, chance float32) {
	const negligible = 1e-4
	var most, sum float32
	weights := usage()
	for i, first := range initial {
		for v := 0; v < vowels && first > negligible; v++ {
			for f := 0; f < finals && vowel[v] > negligible; f++ {
				n := (i*vowels+v)*finals + f
				p := first * vowel[v] * final[f] * weights[n]
				if sum += p; p > most {
					syllable, most = firstSyllable+rune(n), p
				}
			}
		}
	}
	return syllable, most / sum
}
