package account

// Bounds are the most that one owner, and one address, may have at a time. Zero is no bound.
type Bounds struct {
	OpenJobs    int
	StoredBytes int64
}

const (
	// JobBytes is what a job counts as beside its files: about the size of its reading and report.
	JobBytes = 50_000
	// bytesAUnit lets one unit of daily quota keep a 2 MB file for a week, and its report for three months.
	bytesAUnit = 20_000_000
	// unlimitedUnits stands for the daily quota of an organisation that has none.
	unlimitedUnits = 10_000
)

// For returns an owner's bounds. An organisation's grow with the quota that the operator gave it.
func (b Bounds) For(owner Owner) Bounds {
	if owner.Kind != Organisation {
		return b
	}
	units := owner.DailyQuota
	if units == 0 {
		units = unlimitedUnits
	}
	if b.OpenJobs > 0 {
		b.OpenJobs = max(b.OpenJobs, units)
	}
	if b.StoredBytes > 0 {
		b.StoredBytes = max(b.StoredBytes, int64(units)*bytesAUnit)
	}
	return b
}

// FairKey returns the one that stands for an owner or an address.
func FairKey(name string) string { return Hash(name)[:4] }

// MaxTenantLeases bounds what a cookie can have kept for years. An organisation has no limit.
const MaxTenantLeases = 20
