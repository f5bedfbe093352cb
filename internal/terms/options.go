package terms

import (
	"cmp"
	"slices"
)

// Apply returns the options as changed by patch, or a *FieldError for its first wrong field.
func (o Options) Apply(patch Patch) (Options, error) {
	patch, err := patch.WithRentApart()
	if err := cmp.Or(err, optionFields.apply(&o, patch)); err != nil {
		return Options{}, err
	}
	if !o.EndDate.IsZero() && patch["endDate"] != "" && !o.EndDate.After(o.MoveInDate) {
		return Options{}, InField("endDate", invalid("end_date"))
	}
	if len(o.Raises) > 0 && o.Deposit != nil && o.Raised() >= *o.Deposit {
		return Options{}, InField("raises", invalid("raises"))
	}
	if left := o.MovedOutDate.Day; !left.IsZero() && left.Before(o.MoveInDate) {
		return Options{}, InField("movedOutDate", invalid("moved_out"))
	}
	return o, nil
}

// FromFields reads the text fields of an upload as the gateway would, or gives a *FieldError for the first wrong one.
func FromFields(fields map[string]string) (Options, error) {
	patch := Patch{}
	for name, value := range fields {
		patch[name] = Typed(value)
	}
	landlord, landlordErr := ParseLandlordName(patch["landlordName"])
	_, referenceErr := ParseReference(patch["reference"])
	for _, name := range []string{"landlordName", "reference", "password"} {
		delete(patch, name)
	}
	o, err := Options{LandlordName: landlord}.Apply(patch)
	return o, cmp.Or(err, landlordErr, referenceErr)
}

// Raised returns how much of the deposit was added later.
func (o Options) Raised() (total int64) {
	for _, raise := range o.Raises {
		total += raise.Amount
	}
	return total
}

// WithDeposit returns the options with another deposit. A raise ranks from its own 확정일자, and a cut comes off the
// latest raise. The options need a deposit.
func (o Options) WithDeposit(deposit int64, fixed DayOrNone) Options {
	change := deposit - *o.Deposit
	o.Deposit, o.Raises = &deposit, slices.Clone(o.Raises)
	if change > 0 {
		o.Raises = append(o.Raises, Raise{Amount: change, FixedDate: fixed})
	}
	for last := len(o.Raises) - 1; last >= 0 && change < 0; last-- {
		if change += o.Raises[last].Amount; change > 0 {
			o.Raises[last].Amount = change
		} else {
			o.Raises = o.Raises[:last]
		}
	}
	return o
}

// WithPromisesOf returns the options with the conditions of earlier ones added, but for those on an entry that they
// name themselves.
func (o Options) WithPromisesOf(earlier Options) Options {
	o.Conditions = slices.Clone(o.Conditions)
	for _, promise := range earlier.Conditions {
		if !slices.ContainsFunc(o.Conditions, func(c Condition) bool { return c.Entry == promise.Entry }) {
			o.Conditions = append(o.Conditions, promise)
		}
	}
	return o
}

// Differences names the options that are not as in other. Those that differ from Options{} are the given ones.
func (o Options) Differences(other Options) (names []string) {
	for _, option := range All {
		if !option.equal(o, other) {
			names = append(names, option.Name)
		}
	}
	return names
}

// With returns the options with the named ones as they are in other.
func (o Options) With(other Options, names ...string) Options {
	for _, option := range All {
		if slices.Contains(names, option.Name) {
			option.copy(&o, other)
		}
	}
	return o
}

// Without returns the options with the named ones cleared.
func (o Options) Without(names ...string) Options { return o.With(Options{}, names...) }

// NewEntries returns the entries that the options name and earlier ones did not. Those were checked against their own
// copy, and a later one may leave them out.
func (o Options) NewEntries(earlier Options) (named Options) {
	if o.OwnEntry != earlier.OwnEntry {
		named.OwnEntry = o.OwnEntry
	}
	for _, promise := range o.Conditions {
		if !slices.ContainsFunc(earlier.Conditions, promise.Equal) {
			named.Conditions = append(named.Conditions, promise)
		}
	}
	return named
}
