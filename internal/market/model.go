package market

// model is how one kind of housing is priced. Every figure is on the scale of the logarithm of a price or of a
// weight, so that 0.1 is about a tenth. They were fitted to Seoul's sales in months before the back-test's.
type model struct {
	// What a difference does to the price: of each trait, and of the floor.
	slopes                traits
	groundFloor, perFloor float64
	// trustInSlopes is how much evidence a city needs to move the slopes halfway to its own.
	trustInSlopes float64
	// smoothing is how many sales it takes to show that a month differs from the next.
	smoothing float64
	// masked is set where the sales name no lot, so that no two are known to be of like homes.
	masked bool

	// What a likeness adds to a sale's weight.
	sameBuilding, sameSize, sameTown float64
	// What a difference takes from it. crowding keeps a large complex next door from outvoting the rest.
	areaGap, landGap, ageGap, lotGap, floorGap, monthGap, marketMove, crowding float64
	// listsFirstSales is false for apartments, which are first sold by 분양.
	listsFirstSales bool
	// mostWeak is the largest share of the weight that direct and first sales may have.
	mostWeak float64
	// outlier is the distance from the centre at which a sale's weight is halved.
	outlier float64

	below, above margin
}

// margin is how far an end of the range lies from the estimate, for each unit of each cause of doubt.
type margin struct {
	least, spread, fewness, unlikeness, years, adjustment float64
}

var models = map[Housing]model{
	Apartment: {
		slopes: traits{ofArea: 0.68, ofAge: -0.2}, groundFloor: -0.04, perFloor: 0.023, trustInSlopes: 1000,
		smoothing: 20, sameBuilding: 2, sameSize: 2, sameTown: 2,
		areaGap: 4, ageGap: 0.8, lotGap: 0.4, floorGap: 0.25, monthGap: 0.2, marketMove: 17, crowding: 1.2,
		mostWeak: 1, outlier: 0.08,
		below: margin{least: 0.028, spread: 0.6, fewness: 0.09, unlikeness: 0.15, years: 0.03, adjustment: 0.3},
		above: margin{least: 0.05, spread: 1, fewness: 0.01, unlikeness: 0.05, years: 0.03, adjustment: 0.04},
	},
	Officetel: {
		slopes: traits{ofArea: 1, ofAge: -0.3}, groundFloor: -0.02, perFloor: 0.033, trustInSlopes: 100,
		smoothing: 20, sameBuilding: 2, sameSize: 2.3, sameTown: 1.5,
		areaGap: 4, ageGap: 0.6, lotGap: 0.4, floorGap: 0.3, monthGap: 0.12, marketMove: 10, crowding: 0.5,
		listsFirstSales: true, mostWeak: 0.33, outlier: 0.12,
		below: margin{least: 0.03, spread: 0.6, fewness: 0.1, unlikeness: 0.25, years: 0.04, adjustment: 0.1},
		above: margin{least: 0.02, spread: 0.85, fewness: 0.05, unlikeness: 0.19, years: 0.03, adjustment: 0.08},
	},
	Villa: {
		slopes: traits{ofArea: 0.8, ofAge: -0.25}, groundFloor: -0.01, perFloor: 0.005, trustInSlopes: 5,
		smoothing: 20, sameBuilding: 0.5, sameSize: 1.2, sameTown: 1.3,
		areaGap: 2.5, ageGap: 0.45, lotGap: 0.9, floorGap: 0.3, monthGap: 0.17, marketMove: 5, crowding: 0.75,
		listsFirstSales: true, mostWeak: 0.33, outlier: 0.3,
		below: margin{least: 0.03, spread: 1.05, fewness: 0.045, unlikeness: 0.04, years: 0.03, adjustment: 0.42},
		above: margin{least: 0.02, spread: 1.3, fewness: 0.15, unlikeness: 0.02, years: 0.03, adjustment: 0.12},
	},
	House: {
		slopes: traits{ofArea: 0.15, ofLand: 0.65, ofAge: -0.05}, trustInSlopes: 15,
		smoothing: 100, masked: true, sameTown: 2.2,
		areaGap: 1.75, landGap: 2, ageGap: 0.4, lotGap: 0.3, monthGap: 0.14, crowding: 0.2,
		mostWeak: 1, outlier: 0.3,
		below: margin{least: 0.17, spread: 1.2, adjustment: 0.05},
		above: margin{least: 0.11, spread: 1.25, fewness: 0.4},
	},
}

// What holds for every kind.
const (
	// basement is what lying below ground does to the price.
	basement = -0.3
	// floorUnlikeness is what a sale's weight loses for each unit by which its floor has to be adjusted.
	floorUnlikeness = 3
	// The weight of a sale without a broker, which is often within a family, and of a new building's first sale,
	// whose price a fraud sets at will.
	directWeight, firstSaleWeight = 0.2, 0.3
	// sizeTolerance is the difference in area within which two units are one size.
	sizeTolerance = 0.03
	// maxComparables is how many sales an estimate rests on.
	maxComparables = 50
)
