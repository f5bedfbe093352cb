package registry_test

import (
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// lot is what is left of the share that one person gained by one rank.
type lot struct {
	rank  int
	name  string
	share *big.Rat
}

// trading is a random history of share transfers, kept lot by lot as a registrar keeps it.
type trading struct {
	*rand.Rand
	lots    []*lot
	entries rows
}

var traders = []string{"김가상", "이예시", "박보기", "최견본", "정모형", "주식회사가상건설"}

func fraction(share *big.Rat) string { return fmt.Sprintf("%s분의 %s", share.Denom(), share.Num()) }

func newTrading(seed uint64) *trading {
	h := &trading{Rand: rand.New(rand.NewPCG(seed, 0))}
	h.give("소유권보존", big.NewRat(1, 1))
	for range 1 + h.IntN(6) {
		h.sell()
	}
	return h
}

// give records a transfer of share, in equal parts, to between one and three people.
func (h *trading) give(purpose string, share *big.Rat) {
	buyers := h.Perm(len(traders))[:1+h.IntN(3)]
	each := new(big.Rat).Quo(share, big.NewRat(int64(len(buyers)), 1))
	var listed []string
	for _, buyer := range buyers {
		h.lots, listed = append(h.lots, &lot{len(h.entries) + 1, traders[buyer], each}),
			append(listed, fraction(each), traders[buyer])
	}
	details := coOwners(listed...)
	if each.IsInt() {
		details = person("소유자", listed[1])
	}
	h.entries = append(h.entries, row(fmt.Sprint(len(h.entries)+1), purpose, details))
}

// sell transfers one or two lots, each whole or half.
func (h *trading) sell() {
	moved := new(big.Rat)
	var clauses []string
	for _, i := range h.Perm(len(h.lots))[:min(len(h.lots), 1+h.IntN(2))] {
		l := h.lots[i]
		part, extent := l.share, "전부"
		if h.IntN(3) == 0 {
			part = new(big.Rat).Quo(part, big.NewRat(2, 1))
			extent = fmt.Sprintf("%s 중 일부(%s)", fraction(l.share), fraction(part))
		}
		clauses = append(clauses, fmt.Sprintf("%d번%s지분%s", l.rank, l.name, extent))
		l.share = new(big.Rat).Sub(l.share, part)
		moved.Add(moved, part)
	}
	h.lots = slices.DeleteFunc(h.lots, func(l *lot) bool { return l.share.Sign() == 0 })
	h.give(strings.Join(clauses, ", ")+"이전", moved)
}

func (h *trading) shares() map[string]*big.Rat {
	shares := make(map[string]*big.Rat)
	for _, l := range h.lots {
		if shares[l.name] == nil {
			shares[l.name] = new(big.Rat)
		}
		shares[l.name].Add(shares[l.name], l.share)
	}
	return shares
}

// print returns a copy. A current-only one has just the entries by which someone still holds a share.
func (h *trading) print(currentOnly, withSummary bool) specimen.Registry {
	printed := apartment(slices.DeleteFunc(slices.Clone(h.entries), func(e specimen.Entry) bool {
		return currentOnly && !slices.ContainsFunc(h.lots, func(l *lot) bool { return fmt.Sprint(l.rank) == e.Rank })
	}), nil)
	printed.CurrentOnly = currentOnly
	if withSummary {
		printed.Summary = &specimen.Summary{}
		shares := h.shares()
		for _, name := range slices.Sorted(maps.Keys(shares)) {
			printed.Summary.Owners = append(printed.Summary.Owners, listedOwner(name, fraction(shares[name])))
		}
	}
	return printed
}

func TestRandomShareTransfersGiveTheRightOwnersOrADoubt(t *testing.T) {
	for seed := range uint64(50) {
		h := newTrading(seed)
		want := make(map[string]string)
		for name, share := range h.shares() {
			want[name] = share.String()
		}
		for _, c := range []struct{ currentOnly, withSummary bool }{{false, false}, {true, true}, {true, false}} {
			reading := readPrinted(t, h.print(c.currentOnly, c.withSummary))
			if c.currentOnly && !c.withSummary && len(reading.Doubts) > 0 {
				continue // The copy may truly not say who sold.
			}
			got := make(map[string]string)
			for _, owner := range reading.Owners {
				got[owner.Name] = owner.Share
			}
			assert.Equal(t, want, got, "seed %d, %+v", seed, c)
			assert.Empty(t, doubtsIn(reading), "seed %d, %+v", seed, c)
		}
	}
}

func TestTheSummarySaysWhoSoldWhereTheEntryDoesNot(t *testing.T) {
	printed := apartment(rows{halves, row("2", "공유지분일부이전", coOwners("4분의 1", "박보기"))}, nil)
	assert.Equal(t, "TRANSFER_UNCLEAR 갑구 2", doubtsIn(readPrinted(t, printed)))

	printed.Summary = &specimen.Summary{}
	for _, listed := range [][2]string{{"김가상", "2분의 1"}, {"박보기", "4분의 1"}, {"이예시", "4분의 1"}} {
		printed.Summary.Owners = append(printed.Summary.Owners, listedOwner(listed[0], listed[1]))
	}
	reading := readPrinted(t, printed)
	assert.Equal(t, "김가상 1/2; 이예시 1/4; 박보기 1/4", ownersIn(reading))
	assert.Empty(t, reading.Doubts)
}
