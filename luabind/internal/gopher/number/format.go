package number

import (
	"math"
	"math/bits"
	"strconv"
	"strings"

	"example.com/gameruntime/internal/value"
)

const significantDigits = 14

// Format prints n as tostring does.
func Format(n float64) string { return value.FormatNumber(breakTie(n)) }

// Append is Format into a buffer.
func Append(buffer []byte, n float64) []byte {
	if whole := int32(n); float64(whole) == n && whole != 0 {
		return strconv.AppendInt(buffer, int64(whole), 10)
	}
	return append(buffer, Format(n)...)
}

func breakTie(n float64) float64 {
	if n == math.Trunc(n) && math.Abs(n) < 1e14 {
		return n
	}
	return RoundingUp(n, 'e', significantDigits-1)
}

// RoundingUp prepares n for printing in the format 'e' or 'f'. Go rounds an
// exact half to even and LuaJIT away from zero, so such a number is moved outwards.
func RoundingUp(n float64, format byte, precision int) float64 {
	outwards := math.Nextafter(n, math.Copysign(math.Inf(1), n))
	if n == 0 || math.IsNaN(n) || math.IsInf(outwards, 0) {
		return n
	}
	// A multiple of 2^-k has exactly k decimals, and the last of them is a 5.
	fraction, exponent := math.Frexp(math.Abs(n))
	decimals := 53 - exponent - bits.TrailingZeros64(uint64(fraction*(1<<53)))
	if format == 'f' {
		if decimals == precision+1 {
			return outwards
		}
		return n
	}
	const mostTieDigits = 16
	if precision >= mostTieDigits-1 || decimals > 2*mostTieDigits {
		return n
	}
	digits := strings.Trim(strings.Replace(strconv.FormatFloat(math.Abs(n), 'f', max(decimals, 0), 64), ".", "", 1), "0")
	if len(digits) == precision+2 && strings.HasSuffix(digits, "5") {
		return outwards
	}
	return n
}
