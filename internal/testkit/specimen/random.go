package specimen

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// Random returns a registry with a random history, kind and layout, and its right reading.
// A seed always gives the same one.
func Random(seed uint64) (Registry, Facts) {
	dice := rand.New(rand.NewPCG(seed, 0))
	base := pick(dice, Apartment, Villa, House, Lot)()
	base.UniqueNumber = fmt.Sprintf("0000-2012-%06d", seed%1_000_000)
	base.OldLayout, base.Issued, base.CurrentOnly = dice.IntN(3) == 0, dice.IntN(4) == 0, dice.IntN(6) == 0
	c := chronicler{History: NewHistory(base).On("2012-08-01"), dice: dice}
	c.Preserve(c.newOwners()...)
	for range dice.IntN(40) {
		c.today = c.today.AddDate(0, 0, dice.IntN(120))
		c.HangulAmounts = dice.IntN(6) == 0
		pick(dice, c.changeOwners, c.addBurden, c.addBurden, c.amendBurden, c.cancelBurdens)()
	}
	registry := c.Registry()
	for _, entries := range [][]Entry{registry.Ownership, registry.Rights} {
		if len(entries) > 0 && dice.IntN(2) == 0 {
			entries[dice.IntN(len(entries))].BreakAfter = 1 + dice.IntN(3)
		}
	}
	if dice.IntN(4) == 0 {
		registry.Summary = nil
	}
	return registry, c.Facts()
}

func pick[T any](dice *rand.Rand, options ...T) T { return options[dice.IntN(len(options))] }

// chronicler makes up events that could follow what has happened so far.
type chronicler struct {
	*History
	dice  *rand.Rand
	named []string
}

// newName returns a person or company that has not appeared yet. Some company names are too long for a line.
func (c *chronicler) newName(company bool) string {
	for {
		name := pick(c.dice, "김", "이", "박", "최", "정", "남궁", "한", "오") +
			pick(c.dice, "가상", "보기", "예시", "견본", "모형", "아무", "무명", "임시") + pick(c.dice, "", "", "일", "삼")
		if company {
			name = fmt.Sprintf(pick(c.dice, "주식회사%s은행", "%s대부주식회사", "%s신용협동조합", "%s제일차부동산개발사업자산유동화전문유한회사"), name)
		}
		if !slices.Contains(c.named, name) {
			c.named = append(c.named, name)
			return name
		}
	}
}

func (c *chronicler) anyone() string { return c.newName(c.dice.IntN(4) == 0) }

func (c *chronicler) newOwners() (names []string) {
	for range pick(c.dice, 1, 1, 1, 2, 3) {
		names = append(names, c.anyone())
	}
	return names
}

func (c *chronicler) amount() int64 { return (100 + c.dice.Int64N(9000)) * 100_000 }

// live returns the live burdens of some kinds.
func (c *chronicler) live(kinds ...string) []*Burden {
	return slices.DeleteFunc(slices.Clone(c.burdens), func(b *Burden) bool { return !slices.Contains(kinds, b.kind) })
}

func (c *chronicler) changeOwners() {
	owner, trusts := pick(c.dice, c.owners...).name, c.live(trust)
	switch roll := c.dice.IntN(6); {
	case len(trusts) > 0:
		c.EndTrust(trusts[0], c.anyone())
	case roll == 0:
		c.Entrust(c.newName(false) + "부동산신탁주식회사")
	case roll == 1:
		c.Move(owner, fmt.Sprintf("경기도 고양시 덕양구 보기로 %d, 7동 %d호(예시동,견본마을)", c.receipts, 101+c.dice.IntN(9)))
	case roll <= 3 && len(c.owners) > 1:
		c.SellShare(owner, c.anyone())
	case roll == 2:
		c.GiveHalf(c.anyone())
	default:
		c.Sell(pick(c.dice, 0, c.amount()), c.newOwners()...)
	}
}

func (c *chronicler) addBurden() {
	switch c.dice.IntN(11) {
	case 0:
		c.Jeonse(c.anyone(), c.amount())
	case 1:
		c.Lease(c.anyone(), c.amount())
	case 2:
		c.Seize()
	case 3:
		c.SeizeProvisionally(c.anyone(), c.amount())
	case 4:
		c.Enjoin(c.anyone())
	case 5:
		c.Reserve(c.anyone())
	case 6:
		c.Auction(c.anyone())
	default:
		c.Mortgage(c.newName(true), c.amount())
	}
}

func (c *chronicler) amendBurden() {
	amendable := c.live(mortgage, jeonseRight)
	if len(amendable) == 0 {
		return
	}
	switch b, roll := pick(c.dice, amendable...), c.dice.IntN(3); {
	case roll == 0 || b.kind == jeonseRight:
		c.ChangeAmount(b, c.amount())
	case roll == 1:
		c.Assign(b, c.newName(true))
	default:
		c.Pledge(b, c.newName(true))
	}
}

func (c *chronicler) cancelBurdens() {
	candidates := c.live(mortgage, jeonseRight, leaseRegistration)
	if c.dice.IntN(2) == 0 {
		candidates = c.live(seizure, provisionalSeizure, injunction, provisionalRegistration, auction)
	}
	if chosen := slices.DeleteFunc(candidates, func(*Burden) bool { return c.dice.IntN(3) == 0 }); len(chosen) > 0 {
		c.Cancel(chosen...)
	}
}
