#include "support/powers.hpp"

#include <string>

namespace reference {
namespace {

using wide_float =
    boost::multiprecision::number<boost::multiprecision::gmp_float<150>, boost::multiprecision::et_off>;

template <class T, class Reduce>
matrix<T> product(const matrix<T>& left, const matrix<T>& right, Reduce reduce) {
    matrix<T> result(left.size(), std::vector<T>(right.size(), T{0}));
    for (std::size_t i = 0; i < left.size(); ++i) {
        for (std::size_t via = 0; via < right.size(); ++via)
            for (std::size_t j = 0; left[i][via] != 0 && j < right.size(); ++j)
                if (right[via][j] != 0)
                    result[i][j] += left[i][via] * right[via][j];
        for (T& entry : result[i])
            reduce(entry);
    }
    return result;
}

template <class T, class Reduce>
T worth_after(const setup& plan, matrix<T> step, const far_question& asked, Reduce reduce) {
    matrix<T> now(1, std::vector<T>(step.size(), T{0}));
    now[0][state_of(plan, asked.start)] = 1;
    for (std::int64_t left = asked.moves; left > 0; left /= 2) {
        if (left % 2 == 1)
            now = product(now, step, reduce);
        step = product(step, step, reduce);
    }
    T sum{0};
    for (const kw::square where : asked.targets)
        if (plan.at(where) != kw::cell::pit)
            sum += now[0][state_of(plan, where)];
    reduce(sum);
    return sum;
}

} // namespace

std::optional<std::uint64_t> far_residue(const setup& plan, measure by, const far_question& asked,
                                         std::uint64_t modulus) {
    matrix<integer> step;
    for (const auto& exact_row : transitions(plan, by)) {
        auto& row = step.emplace_back();
        for (const rational& entry : exact_row) {
            const auto reduced = residue_of(entry, modulus);
            if (!reduced)
                return std::nullopt;
            row.emplace_back(*reduced);
        }
    }
    return worth_after(plan, step, asked, [&](integer& entry) { entry %= modulus; })
        .convert_to<std::uint64_t>();
}

decimal_form far_decimal(const setup& plan, measure by, const far_question& asked, int digits) {
    matrix<wide_float> step;
    for (const auto& exact_row : transitions(plan, by))
        step.emplace_back(exact_row.begin(), exact_row.end());
    const wide_float value = worth_after(plan, step, asked, [](const wide_float&) {});
    if (value == 0)
        return {};
    std::string text(static_cast<std::size_t>(digits) + 2, '\0');
    mp_exp_t exponent = 0;
    mpf_get_str(text.data(), &exponent, 10, static_cast<std::size_t>(digits), value.backend().data());
    return {text.substr(0, text.find('\0')), exponent - 1};
}

} // namespace reference
