package ground

import (
	"regexp"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/registry"
)

const (
	koreanEnds  = `(?:말소|해제|해지|소멸|취소|취하|상환|변제|정리|삭제|종료|만료|해소|해결|완납|완제)`
	englishEnds = `(?:cancell?ed|lifted|released|removed|discharged|paid off|fully paid|paid in full|cleared|struck|` +
		`withdrawn|extinguished|terminated|deleted|erased|repaid|settled|resolved|satisfied|closed|annulled|revoked|` +
		`written off|wiped out|void|invalid|expired|lapsed)`
)

var (
	// A negated claim is the opposite claim, so these two are taken out of a clause first.
	notEnded = regexp.MustCompile(koreanEnds +
		`[가는이]? ?(?:되지|하지|된 적[이은]?|안) ?(?:않|없|못|되|됐|된)[가-힣]*|(?:지워|풀리|없어)지?지 않[가-힣]*|` +
		`(?:\bnot|\bnever|n't|\byet to be) (?:yet )?(?:been )?` + englishEnds + `|\buncancell?ed`)
	notLive = regexp.MustCompile(
		`(?:남아|살아|걸려) ?있지[는도]? 않[가-힣]*|(?:유효|존재)하지 않[가-힣]*|무효[입이라가]?[가-힣]*|영향[이을은도] (?:없|주지 않|미치지 않)[가-힣]*|` +
			`효력[이은도]? ?없[가-힣]*|효력을 잃[은었][가-힣]*|` +
			`\blost (?:its|their) (?:effect|force)|\bno longer(?: (?:in force|in effect|active|live|valid|` +
			`outstanding|` +
			`stands?|remains?))?|(?:\bnot|n't) (?:still |currently )?(?:in force|in effect|active|live|valid|` +
			`outstanding)`)
	saysEnded = regexp.MustCompile(`(?:` + koreanEnds +
		`[가는도이를을]? ?(?:처리 ?)?(?:되었|됐|되어|돼|되고|된|됨|했|하였|한 상태|완료|상태|마쳤|끝났)|끝[났난]|지워[졌진져]|없어[졌진]|사라[졌진]|풀[렸린]|` +
		`갚았)[가-힣]*(?: (?:뒤|후|다음|것을|경우|기록))?|` +
		`(?:\b(?:be|being|it|them|to) )?\b` + englishEnds + `|\b(?:is|are) gone|\bha(?:s|ve) ended`)
	saysLive = regexp.MustCompile(
		`(?:(?:기록|이력|흔적)[이은만도] )?(?:(?:살아|남아|걸려|잡혀|묶여|(?:설정|등기|압류)(?:되어|돼)) ?있|유효[하한합해]|효력이 있|진행 ?중|진행되고 있|존재[합하]|` +
			`되살아|부활)[가-힣]*|` +
			`\b(?:still|in force|in effect|active|outstanding|remains?|currently|ongoing|under ?way|valid|revived|` +
			`reinstated|(?:is|are|a|the) live)\b`)
	// unasserted matches a Korean claim that is only supposed, wished for or long past.
	unasserted = regexp.MustCompile(
		`는지|[된한]지|다면|으면|[어아돼]야|더라도|[어아]도$|된다|있[었던을]|했던| (?:뒤|후|다음|것을|경우|기록)$|^(?:기록|이력|흔적)|^(?:be|being|it|them|to) `)
	supposing = regexp.MustCompile(
		`\b(?:if|unless|until|once|whether|before|only after|when|make sure|ensure|confirm|check|ask|insist|require|` +
			`have the|get the)\b`)

	pastWords = regexp.MustCompile(
		`예전|과거|이전에|이전의|한때|당시|이력|기록|흔적|있었|[었았됐렸혔]던|적이 있|\b(?:past|earlier|previous(?:ly)?|former(?:ly)?|old|once|` +
			`history|used to)\b`)
	// hedge matches a sentence that speaks of a right without saying that there is one.
	hedge = regexp.MustCompile(`없|않|못|아니|아닙|[가-힣]면[ ,]|는지|경우|수[도가]? 있|금지|제한|새로|새 |추가|` +
		`\b(?:no|not|none|nothing|never|neither|nor|without|free of|if|unless|whether|could|may|might|would|any|new|` +
		`bans?|bars?|forbids?|prohibit\w*|restrict\w*)\b|n't`)
	denial = regexp.MustCompile(`(?:다른|밖의|외의|외에|추가|추가된|새|새로운|말소된) [^.]*없|` + anyKind +
		`(?:(?:,|이?나|[과와·]) ?(?:[가-힣]{2,6}?))*?(?: 등| 설정| 등기)?[이가은는도]? ?(?:등기부에는? )?(?:전혀 |하나도 |현재 )?(?:없[습어고으는다음]|` +
		`(?:설정되어|걸려) 있지 않)|` +
		`\b(?:no|free of|without any|not have any|n't have any) (?:(?:live|active|registered|outstanding|\w+s? or) )?` +
		anyKind)
	qualified = regexp.MustCompile(`^(?:다른|밖의|외의|외에|추가|새|말소된)`)
	// refersBack matches a sentence whose subject is the last one's.
	refersBack = regexp.MustCompile(
		`^ ?(?:[이그] |해당 |이는 |이것|그것|지금|현재|아직|여전히|하지만 |그러나 |(?:but |however, )?(?:it|this|that|these|they|both)\b)`)
)

// claim is what a clause says of the rights that it is about.
type claim struct{ live, ended bool }

func claimOf(clause string) claim {
	var c claim
	if english := supposing.FindStringIndex(clause); english != nil {
		clause = clause[:english[0]]
	}
	take := func(pattern *regexp.Regexp, says *bool) {
		clause = pattern.ReplaceAllStringFunc(clause, func(words string) string {
			*says = *says || !unasserted.MatchString(words)
			return " "
		})
	}
	take(notEnded, &c.live)
	take(notLive, &c.ended)
	take(saysEnded, &c.ended)
	take(saysLive, &c.live)
	return c
}

// subject is what a clause is about: entries if it names any, and otherwise kinds of right.
type subject struct {
	// entries holds, for each mention, the entries that it may mean.
	entries [][]*entry
	kinds   []registry.RightKind
}

// checkStatus follows the subject from clause to clause, and holds each claim to it.
func (f *Facts) checkStatus(p *passage, about []*entry) Fault {
	mentioned := alone(about, nil)
	var current subject
	for _, sentence := range p.sentences() {
		if !refersBack.MatchString(sentence) || len(current.entries)+len(current.kinds) == 0 {
			current = subject{entries: alone(about, nil)}
			if len(about) > 1 && mixed(about) {
				current = subject{}
			}
		}
		for _, clause := range clauses(sentence) {
			named, fault := f.subjectOf(p, clause, about)
			if fault != "" {
				return fault
			}
			if len(named.entries)+len(named.kinds) > 0 {
				current, mentioned = named, append(mentioned, named.entries...)
			}
			if fault := f.checkClause(clause, sentence, current, named.kinds); fault != "" {
				return fault
			}
		}
	}
	// Silence revives a right too: a cancelled one may not be named, or its sum given, as if it stood.
	for _, sum := range p.figuresIn(p.text, amount) {
		if !f.general[sum] {
			mentioned = append(mentioned, f.holdersOf(sum))
		}
	}
	if slices.ContainsFunc(mentioned, allCancelled) && !statesEnd(p.text) {
		return CalledLive
	}
	return ""
}

// statesEnd reports whether text says outright that something has ended; asking for it to end does not count.
func statesEnd(text string) bool {
	return slices.ContainsFunc(splitAfter(sentenceEnd, text), func(sentence string) bool {
		return slices.ContainsFunc(clauses(sentence), func(clause string) bool { return claimOf(clause).ended })
	})
}

// alone makes each entry of one of the kinds, or of any if there are none, a mention of its own.
func alone(entries []*entry, kinds []registry.RightKind) [][]*entry {
	var mentions [][]*entry
	for _, e := range entries {
		if len(kinds) == 0 || slices.Contains(kinds, e.Kind) {
			mentions = append(mentions, []*entry{e})
		}
	}
	return mentions
}

func mixed(entries []*entry) bool {
	return slices.ContainsFunc(entries, func(e *entry) bool { return e.Cancelled }) &&
		slices.ContainsFunc(entries, (*entry).liveRight)
}

func (e *entry) liveRight() bool { return !e.Cancelled && e.Kind != "" }

func allCancelled(candidates []*entry) bool {
	return len(candidates) > 0 && !slices.ContainsFunc(candidates, func(e *entry) bool { return !e.Cancelled })
}

func allLive(candidates []*entry) bool {
	return !slices.ContainsFunc(candidates, func(e *entry) bool { return !e.liveRight() })
}

// holdersOf returns the entries that state a sum.
func (f *Facts) holdersOf(sum figure) []*entry {
	var holders []*entry
	for _, e := range f.byID {
		if e.figures[sum] {
			holders = append(holders, e)
		}
	}
	return holders
}

func (f *Facts) subjectOf(p *passage, clause string, about []*entry) (subject, Fault) {
	s := subject{kinds: kindsIn(clause)}
	ranks := p.figuresIn(clause, rank)
	for _, named := range ranks {
		candidates := f.entriesAt(named)
		fitting := slices.DeleteFunc(slices.Clone(candidates), func(e *entry) bool {
			return !slices.ContainsFunc(append(kindsIn(e.Purpose), e.Kind), func(kind registry.RightKind) bool {
				return slices.Contains(s.kinds, kind)
			})
		})
		if len(fitting) > 0 {
			candidates = fitting
		} else if len(ranks) == 1 && len(s.kinds) > 0 && !hedge.MatchString(clause) {
			return s, WrongRank // it calls the entry something that it is not
		}
		cited := slices.DeleteFunc(slices.Clone(candidates), func(e *entry) bool { return !slices.Contains(about, e) })
		if len(cited) > 0 {
			candidates = cited
		}
		if slices.Contains(s.kinds, registry.Trust) {
			candidates = asTrusts(candidates)
		}
		s.entries = append(s.entries, candidates)
	}
	if len(ranks) == 0 && len(s.kinds) > 0 {
		if cited := slices.Concat(alone(about, s.kinds)...); mixed(cited) {
			s.entries = [][]*entry{cited}
		} else {
			s.entries = alone(cited, nil)
		}
	}
	return s, ""
}

// asTrusts puts a trust that has ended in place of the transfer whose row it shares.
func asTrusts(candidates []*entry) (trusts []*entry) {
	for _, e := range candidates {
		if !e.TrustEndedOn.IsZero() {
			ended := *e
			ended.Kind, ended.Cancelled = registry.Trust, true
			e = &ended
		}
		trusts = append(trusts, e)
	}
	return trusts
}

func (f *Facts) checkClause(clause, sentence string, s subject, namedKinds []registry.RightKind) Fault {
	var says claim
	if !isQuestion(sentence) {
		says = claimOf(clause)
	}
	// With both claims in one clause, each needs only one subject that it fits.
	contradicted := func(all func([]*entry) bool) bool {
		if says.live && says.ended {
			return !slices.ContainsFunc(s.entries, func(candidates []*entry) bool { return !all(candidates) })
		}
		return slices.ContainsFunc(s.entries, all)
	}
	switch {
	case len(s.entries) > 0 && says.live && contradicted(allCancelled):
		return CalledLive
	case len(s.entries) > 0 && says.ended && contradicted(allLive):
		return CalledCancelled
	}
	for _, kind := range s.kinds {
		if slices.ContainsFunc(slices.Concat(s.entries...), func(e *entry) bool { return e.Kind == kind }) {
			continue
		}
		if fault := f.checkKind(kind, says, clause, sentence, slices.Contains(namedKinds, kind)); fault != "" {
			return fault
		}
	}
	return ""
}

// checkKind judges a clause that is about a kind of right and no entry in particular.
func (f *Facts) checkKind(kind registry.RightKind, says claim, clause, sentence string, named bool) Fault {
	past := pastWords.MatchString(sentence)
	if f.live[kind] > 0 {
		denied := denial.FindString(clause)
		if !isQuestion(sentence) && slices.Contains(kindsIn(denied), kind) && !qualified.MatchString(denied) &&
			!supposing.MatchString(clause) {
			return CalledCancelled
		}
		someEnded := f.ended[kind] > 0 && (past || says.live || strings.Contains(clause, "말소된 ") ||
			counted.MatchString(clause))
		if says.ended && !someEnded {
			return CalledCancelled
		}
		return ""
	}
	if says.live && !denial.MatchString(clause) {
		return CalledLive
	}
	excused := hedge.MatchString(clause) || hedge.MatchString(sentence) && !existence.MatchString(clause)
	if f.ended[kind] > 0 {
		excused = excused || past || statesEnd(sentence)
	} else {
		excused = excused || isQuestion(sentence)
	}
	if named && !excused {
		return CalledLive
	}
	return ""
}

var existence = regexp.MustCompile(`있[습어고으지는]|\b(?:there (?:is|are)|has|have|carries)\b`)
