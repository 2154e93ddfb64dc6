package numfmt

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

func count(tokens []token, k kind) (n int) {
	for _, t := range tokens {
		if t.kind == k {
			n++
		}
	}
	return n
}

// cut splits tokens before the first of a kind.
func cut(tokens []token, k kind) (before, from []token) {
	if i := slices.IndexFunc(tokens, func(t token) bool { return t.kind == k }); i >= 0 {
		return tokens[:i], tokens[i:]
	}
	return tokens, nil
}

// showNumber takes a number that is not negative.
func (s *section) showNumber(number float64) string {
	scaled := number * math.Pow(100, float64(count(s.tokens, percent))) / math.Pow(1000, float64(scalingCommas(s.tokens)))
	if math.IsInf(scaled, 0) || math.IsNaN(scaled) {
		return general(number)
	}
	if count(s.tokens, digit) == 0 {
		var b strings.Builder
		for _, t := range s.tokens {
			if t.kind == whole {
				t.text = general(scaled)
			}
			b.WriteString(t.text)
		}
		return b.String()
	}
	if mantissa, power := cut(s.tokens, exponent); power != nil {
		return scientific(scaled, mantissa, power)
	}
	if above, below := cut(s.tokens, slash); len(above) > 0 && above[len(above)-1].kind == digit && len(below) > 1 && strings.ContainsAny(below[1].text, "0123456789#?") {
		return fraction(scaled, above, below[1:])
	}
	return decimal(scaled, s.tokens)
}

// scalingCommas counts the commas that end a run of digits, as in 0.0,,"M".
func scalingCommas(tokens []token) (n int) {
	for i := 1; i < len(tokens); i++ {
		end := i
		for end < len(tokens) && tokens[end].kind == comma {
			end++
		}
		if tokens[i-1].kind == digit && (end == len(tokens) || tokens[end].kind != digit) {
			n += end - i
		}
	}
	return n
}

func decimal(number float64, tokens []token) string {
	left, right := cut(tokens, point)
	units, decimals := rounded(number, count(right, digit))
	if count(left, digit) == 0 {
		left = append(slices.Clip(left), token{digit, "#"})
	}
	text := integer(units, left)
	decimals = strings.TrimRight(decimals, "0")
	for _, t := range right {
		switch {
		case t.kind == digit && decimals != "":
			text, decimals = text+decimals[:1], decimals[1:]
		case t.kind != comma && (t.kind != digit || t.text == "0"):
			text += t.text
		}
	}
	return text
}

// rounded goes by the 15 digits that a spreadsheet keeps, and takes a half upwards,
// so 1.005 is 1.01 although the nearest float is a little less. Zero has no units.
func rounded(number float64, places int) (units, decimals string) {
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(number, 'e', 14, 64), "e")
	shift, _ := strconv.Atoi(power) // FormatFloat wrote it
	digits, kept := mantissa[:1]+mantissa[2:], shift+1+places
	switch {
	case kept < 0:
		digits = ""
	case kept < len(digits):
		leading, _ := strconv.ParseInt(digits[:kept+1], 10, 64)
		digits = strconv.FormatInt((leading+5)/10, 10)
	default:
		digits += strings.Repeat("0", kept-len(digits))
	}
	digits = strings.Repeat("0", max(0, places-len(digits))) + digits
	return strings.TrimLeft(digits[:len(digits)-places], "0"), digits[len(digits)-places:]
}

// integer fills the placeholders from the right. The first takes all digits that are left.
func integer(digits string, tokens []token) string {
	isGrouped := false
	for i := 1; i+1 < len(tokens); i++ {
		isGrouped = isGrouped || tokens[i].kind == comma && tokens[i-1].kind == digit && tokens[i+1].kind == digit
	}
	reversed, written := make([]byte, 0, 32), 0
	write := func(digit byte) {
		if isGrouped && written > 0 && written%3 == 0 {
			reversed = append(reversed, ',')
		}
		reversed, written = append(reversed, digit), written+1
	}
	places := count(tokens, digit)
	for _, t := range slices.Backward(tokens) {
		if t.kind == digit {
			if written >= len(digits) && t.text == "0" {
				write('0')
			}
			places--
			for more := true; more && written < len(digits); more = places == 0 {
				write(digits[len(digits)-1-written])
			}
		} else if t.kind != comma {
			reversed = append(reversed, t.text...)
			slices.Reverse(reversed[len(reversed)-len(t.text):])
		}
	}
	slices.Reverse(reversed)
	return string(reversed)
}

func scientific(number float64, mantissa, power []token) string {
	left, right := cut(mantissa, point)
	step, shift := max(1, count(left, digit)), 0
	if number >= 1e-300 {
		shift = int(math.Floor(math.Floor(math.Log10(number))/float64(step))) * step
		if units, _ := rounded(number/math.Pow10(shift), count(right, digit)); len(units) > step {
			shift += step
		}
	}
	scaled := number / math.Pow10(shift)
	if math.IsInf(scaled, 0) {
		return general(number)
	}
	sign := strings.Trim(power[0].text[1:], "-")
	if shift < 0 {
		sign, shift = "-", -shift
	}
	return decimal(scaled, mantissa) + power[0].text[:1] + sign + integer(strconv.Itoa(shift), power[1:])
}

func fraction(number float64, above, below []token) string {
	if number >= 1e12 {
		return general(number)
	}
	start, end, bottom := len(above), 0, ""
	for start > 0 && above[start-1].kind == digit {
		start--
	}
	for ; end < len(below) && strings.Trim(below[end].text, "0123456789#?") == ""; end++ {
		bottom += below[end].text
	}
	denominator, err := strconv.Atoi(bottom)
	if err != nil || denominator == 0 || denominator > 1e6 {
		denominator = bestDenominator(number, int(math.Pow10(min(len(bottom), 3)))-1)
	}
	numerator, units := int(math.Round(number*float64(denominator))), ""
	if count(above[:start], digit) > 0 {
		units, numerator = strconv.Itoa(numerator/denominator), numerator%denominator
		if numerator == 0 {
			return strings.TrimSpace(integer(units, above[:start])) + integer("", below[end:])
		}
	}
	return integer(strings.TrimLeft(units, "0"), above[:start]) + strconv.Itoa(numerator) + "/" + strconv.Itoa(denominator) + integer("", below[end:])
}

func bestDenominator(number float64, largest int) int {
	best, least := 1, math.Inf(1)
	for d := 1; d <= largest; d++ {
		if miss := math.Abs(number - math.Round(number*float64(d))/float64(d)); miss < least-1e-12 {
			best, least = d, miss
		}
	}
	return best
}
