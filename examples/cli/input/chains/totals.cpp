#include "input/chains/totals.hpp"

#include "errors.hpp"
#include "strings.hpp"

#include <cmath>

namespace cli {
namespace {

mpq_class total_of(const chain& source, std::span<const transition> row) {
    // Thousands of unrelated denominators would make the sum take quadratic time.
    constexpr std::size_t most_limbs = 2048;
    // Most denominators divide that of the sum so far. Those weights are added without reducing it, which is
    // quicker.
    mpq_class sum;
    mpz_class factor;
    mpz_class rest;
    for (const transition& move : row) {
        if (mpz_size(sum.get_den_mpz_t()) > most_limbs)
            refuse("{}: the chances of one state have too long a common denominator to add up; --rescale "
                   "skips that check",
                   printable(source.file));
        const mpq_class& weight = source.weights[move.weight];
        mpz_tdiv_qr(factor.get_mpz_t(), rest.get_mpz_t(), sum.get_den_mpz_t(), weight.get_den_mpz_t());
        if (rest == 0) {
            mpz_addmul(sum.get_num_mpz_t(), weight.get_num_mpz_t(), factor.get_mpz_t());
        } else {
            sum.canonicalize();
            sum += weight;
        }
    }
    sum.canonicalize();
    return sum;
}

/// How far rounding may have moved the total. A program rounds a whole row alike, to some places or to some
/// significant digits, and may drop the zeros at the end. So beside 0.005, the weight 0.99 stands for 0.990.
double rounding_of(std::span<const precision> precisions, std::span<const transition> row) {
    // Digits that were printed from a double are no better than the arithmetic that made it.
    constexpr double floating_point_error = 1e-15;
    // Rounding to significant digits shows in one weight as long as %g prints it, or in two shorter ones.
    constexpr std::int32_t digits_in_one = 6;
    constexpr std::int32_t digits_in_two = 3;
    precision most{0, 0};
    for (const transition& move : row)
        most = {std::max(most.places, precisions[move.weight].places),
                std::max(most.digits, precisions[move.weight].digits)};
    const auto is_longest = [&](const transition& move) {
        return precisions[move.weight].digits == most.digits;
    };
    const bool is_to_digits =
        most.digits >= (std::ranges::count_if(row, is_longest) > 1 ? digits_in_two : digits_in_one);
    double rounding = 0;
    for (const transition& move : row) {
        const auto [places, digits] = precisions[move.weight];
        // A zero is exact too, unless it is written out to every place.
        if (places == 0 || (digits == 0 && places < most.places))
            continue;
        const std::int32_t kept =
            is_to_digits ? std::min(places + most.digits - digits, most.places) : most.places;
        rounding += std::max(std::pow(10.0, -kept) / 2, floating_point_error);
    }
    return rounding;
}

} // namespace

std::optional<missed_total> first_miss(const chain& source, const transition_table& table, int full,
                                       tolerance allowed) {
    // For the error of the doubles in this comparison.
    constexpr double slack = 1 + 1e-9;
    for (state_number state = 0; state < source.states.size(); ++state) {
        for (std::span<const transition> moves = table.from(state); !moves.empty();) {
            const std::span<const transition> row = take_choice(moves);
            const mpq_class total = total_of(source, row);
            if (total == full || total == 0)
                continue;
            const mpq_class gap = abs(total - full);
            if (allowed == tolerance::one_percent
                    ? gap * 100 > full
                    : gap * 100 >= full || gap > rounding_of(source.precisions, row) * slack)
                return missed_total{state, row.front().action, total};
        }
    }
    return std::nullopt;
}

} // namespace cli
