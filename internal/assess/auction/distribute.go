package auction

import (
	"slices"
	"sort"

	"cloud.google.com/go/civil"
)

// Case is everything about an auction but its proceeds.
type Case struct {
	Claims []Claim
	// LimitOn returns the small-deposit limit in force on a day at the home's address.
	LimitOn func(day civil.Date) Limit
	// Today picks the limit that holds against claims other than security rights.
	Today civil.Date
}

// Distribute pays out pool, which is the sale price less costs. Every claim that is still owed when
// its turn comes has a payment, if only of 0. What the payments leave over is the owner's.
func (c Case) Distribute(pool int64) []Payment {
	if payments, ok := c.shareCircle(pool); ok {
		return payments
	}
	return c.newDistribution(pool).payInOrder()
}

func (c Case) newDistribution(pool int64) *distribution {
	return &distribution{
		Case: c, pool: pool, smallBudget: pool / 2,
		paid: make([]int64, len(c.Claims)), paidAsSmall: make([]int64, len(c.Claims)),
		payments: make([]Payment, 0, len(c.Claims)+2),
	}
}

func (d *distribution) payInOrder() []Payment {
	queue, propertyTaxes := d.inOrder()
	d.paySmallDeposits(d.lookAhead(queue)[0])
	for _, tax := range propertyTaxes {
		queue = d.payPropertyTax(tax, queue)
	}
	for ahead := d.lookAhead(queue); len(queue) > 0; {
		rank, rest := queue[:d.tied(queue)], ahead[len(ahead)-1-len(queue)]
		if d.yieldsToSmallDeposits(d.Claims[queue[0]], rest) {
			d.paySmallDeposits(rest)
		}
		if slices.ContainsFunc(rank, func(i int) bool { return d.Claims[i].Class == Unsecured }) {
			d.shareAndAbsorb(queue)
			break
		}
		d.payRank(rank)
		queue = queue[len(rank):]
	}
	return d.payments
}

// waiting sums up the claims from some place in a queue to its end.
type waiting struct {
	// security is the first security right, or nil.
	security             *Claim
	formerOwners, rivals bool
}

// lookAhead returns what is waiting from each place on, and lastly from the end.
func (c Case) lookAhead(queue []int) []waiting {
	ahead := make([]waiting, len(queue)+1)
	for n, i := range slices.Backward(queue) {
		claim, rest := &c.Claims[i], ahead[n+1]
		if claim.Class == Security {
			rest.security = claim
		}
		rest.formerOwners = rest.formerOwners || claim.Class == FormerOwners
		rest.rivals = rest.rivals || claim.MaybeSmall && !claim.Own
		ahead[n] = rest
	}
	return ahead
}

// yieldsToSmallDeposits reports whether they are topped up before the head of the queue. Whether an earlier
// tenant must yield to today's limit is disputed, so the Own deposit does and any other does not. Alone,
// it gains nothing by that, unless in a circle.
func (d *distribution) yieldsToSmallDeposits(head Claim, rest waiting) bool {
	return head.Class != Lease || rest.security != nil || head.Own && (rest.rivals || d.findingCircle)
}

// inOrder returns the indexes of the claims by time, with the property taxes apart.
func (c Case) inOrder() (queue, propertyTaxes []int) {
	queue = make([]int, 0, len(c.Claims))
	for i, claim := range c.Claims {
		if claim.Class == PropertyTax {
			propertyTaxes = append(propertyTaxes, i)
		} else {
			queue = append(queue, i)
		}
	}
	slices.SortStableFunc(queue, func(a, b int) int { return c.Claims[a].At.Compare(c.Claims[b].At) })
	return queue, propertyTaxes
}

// tied counts the claims at the head of queue that share one rank: leases that rank from the start of one day,
// filings with one receipt number, or a whole day's if any claim's time of day is unproved.
func (c Case) tied(queue []int) int {
	first := c.Claims[queue[0]].At
	day := sort.Search(len(queue), func(n int) bool { return c.Claims[queue[n]].At.Day != first.Day })
	if c.Claims[queue[day-1]].At.tiesWith(first) {
		return day
	}
	count := 1
	for count < day && c.Claims[queue[count]].At.tiesWith(first) {
		count++
	}
	return count
}

type distribution struct {
	Case
	pool int64
	// smallBudget is what is left of the half of the pool that small deposits may take.
	smallBudget       int64
	paid, paidAsSmall []int64
	payments          []Payment
	// toppedUpTo is the limit that small deposits were last paid under.
	toppedUpTo    Limit
	findingCircle bool
}

func (d *distribution) owed(claim int) int64 { return d.Claims[claim].Amount - d.paid[claim] }

func (d *distribution) pay(payment Payment) {
	d.pool -= payment.Paid
	d.paid[payment.Claim] += payment.Paid
	d.payments = append(d.payments, payment)
}

// paySmallDeposits tops every small deposit up to the limit that holds against the next security
// right, or to today's limit if none is left.
func (d *distribution) paySmallDeposits(rest waiting) {
	budget := min(d.pool, d.smallBudget)
	if budget == 0 || rest.formerOwners {
		return
	}
	day := d.Today
	if rest.security != nil {
		day = rest.security.At.Day
	}
	limit := d.LimitOn(day)
	if limit == d.toppedUpTo {
		return
	}
	d.toppedUpTo = limit
	due := d.topUps(limit)
	spread(prorate(budget, due), due)
	for _, payment := range due {
		d.smallBudget -= payment.Paid
		d.paidAsSmall[payment.Claim] += payment.Paid
		d.pay(payment)
	}
}

// topUps returns what each small deposit lacks of the protected amount. It is set against the oldest part
// first, which is the way that is worse for its tenant.
func (d *distribution) topUps(limit Limit) (due []Payment) {
	for first, claim := range d.Claims {
		if !claim.MaybeSmall || claim.Continues {
			continue
		}
		end, total, room := first, int64(0), limit.Protected
		for ; end < len(d.Claims) && (end == first || d.Claims[end].Continues); end++ {
			total += d.Claims[end].Amount
		}
		for part := first; part < end && total <= limit.Ceiling; part++ {
			protected := min(room, d.Claims[part].Amount)
			room -= protected
			if topUp := min(protected-d.paidAsSmall[part], d.owed(part)); topUp > 0 {
				due = append(due, Payment{Claim: part, Ground: SmallDeposit, Owed: topUp})
			}
		}
	}
	return due
}

// payPropertyTax pays a 당해세 ahead of the queue. A lease older than the tax takes its slot instead
// (국세기본법 제35조 제7항), and the tax then waits its turn for the rest; the new queue is returned.
func (d *distribution) payPropertyTax(tax int, queue []int) []int {
	slot := d.owed(tax)
	for _, i := range queue {
		owed := min(slot, d.owed(i))
		if c := d.Claims[i]; (c.Class == Lease || c.Jeonse) && c.At.Compare(d.Claims[tax].At) < 0 && owed > 0 {
			d.pay(Payment{Claim: i, Ground: InPlaceOfTax, Owed: owed, Paid: min(owed, d.pool)})
			slot -= owed
		}
	}
	if slot > 0 {
		d.pay(Payment{Claim: tax, Owed: slot, Paid: min(slot, d.pool)})
	}
	if slot == d.Claims[tax].Amount {
		return queue
	}
	turn, _ := slices.BinarySearchFunc(queue, d.Claims[tax].At, func(i int, at Moment) int {
		return d.Claims[i].At.Compare(at)
	})
	return slices.Insert(queue, turn, tax)
}

// outstanding returns an unpaid payment for each of claims that is still owed anything.
func (d *distribution) outstanding(claims []int) []Payment {
	due := make([]Payment, 0, len(claims))
	for _, i := range claims {
		if owed := d.owed(i); owed > 0 {
			due = append(due, Payment{Claim: i, Owed: owed})
		}
	}
	return due
}

func (d *distribution) payRank(rank []int) {
	due := d.outstanding(rank)
	if len(due) == 1 {
		d.pay(Payment{Claim: due[0].Claim, Owed: due[0].Owed, Paid: min(due[0].Owed, d.pool)})
		return
	}
	d.settle(due, prorate(d.pool, due))
}
