#pragma once

#include <knightwalk/chain/long_weight.hpp>
#include <knightwalk/chain/weight_total.hpp>

namespace knightwalk::detail {

/// Brings fractions over their least common denominator. It works in words for as long as they fit.
class whole_weights {
public:
    constexpr whole_weights() = default;

    /// Unless `is_least`, long fractions are not reduced, so the common denominator may not be the least.
    constexpr explicit whole_weights(bool is_least) : is_least_(is_least) {}

    constexpr void clear() {
        words_.clear(), is_long_ ? fractions_.clear() : void(), is_long_ = false, denominator_ = 1;
    }

    /// The denominator is positive.
    constexpr void add(u64 numerator, u64 denominator) {
        denominator == denominator_ && !is_long_        ? words_.push_back(numerator)
        : is_long_ || !add_word(numerator, denominator) ? add_long({numerator, denominator})
                                                        : void();
    }

    /// The value is not negative.
    constexpr void add(const ratio& value) {
        if (value.numerator.size() <= 1 && value.denominator.size() == 1)
            add(value.numerator.limb(0), value.denominator.limb(0));
        else
            add_long(value);
    }

    constexpr void add(const long_weight& value) {
        if (const weight words = words_of(value); fits_words(value))
            add(static_cast<u64>(words.numerator()), static_cast<u64>(words.denominator()));
        else
            add_long(exact_value<long_weight>::of(value));
    }

    [[nodiscard]] constexpr bool is_long() const { return is_long_; }
    [[nodiscard]] constexpr bool are_whole_words() const { return !is_long_ && denominator_ == 1; }

    /// The numerators and their denominator, unless is_long().
    [[nodiscard]] constexpr const buffer<u64>& words() const { return words_; }
    [[nodiscard]] constexpr u64 word_denominator() const { return denominator_; }

    /// Calls has_grown(limbs) each time that it gets a new factor.
    template <class Watch>
    [[nodiscard]] constexpr bigint denominator(const Watch& has_grown) const {
        bigint common = denominator_;
        for (const ratio& value : fractions_)
            if (value.denominator != common && !(common % value.denominator).is_zero())
                has_grown((common = lcm(common, value.denominator)).size());
        return common;
    }

    [[nodiscard]] constexpr bigint denominator() const {
        return denominator([](size_t) {});
    }

    /// The numerators over `common`, which is denominator().
    [[nodiscard]] constexpr buffer<bigint> numerators(const bigint& common) const {
        buffer<bigint> result(words_.size() + fractions_.size());
        bigint* next = result.data();
        const bigint scale = common / denominator_;
        for (const u64 word : words_)
            *next++ = scale * word;
        for (const ratio& value : fractions_)
            *next++ = value.numerator * (common / value.denominator);
        return result;
    }

    /// False if the weights are plainly not all below 1, or total 1. It takes no long arithmetic.
    [[nodiscard]] constexpr bool may_be_stray_chances() const {
        if (is_long() || denominator_ == 1)
            return is_long();
        u128 total = 0;
        bool are_below_1 = true;
        for (const u64 *word = words_.data(), *const end = word + words_.size(); word != end; ++word) {
            total += *word;
            are_below_1 = are_below_1 && *word < denominator_;
        }
        const u128 gap = total < denominator_ ? denominator_ - total : total - denominator_;
        return are_below_1 && gap > denominator_ / inverse_tolerance_of_chances;
    }

    [[nodiscard]] constexpr weight_total total() const {
        const bigint common = denominator();
        return weight_total::of(numerators(common), common);
    }

private:
    /// Returns false, and changes nothing, if some word would overflow.
    constexpr bool add_word(u64 numerator, u64 denominator) {
        const u64 shared = gcd(numerator, denominator);
        denominator /= shared;
        const u64 overlap = gcd(denominator_, denominator), growth = denominator / overlap;
        const u128 scaled = u128{numerator / shared} * (denominator_ / overlap);
        if (high_half(scaled) != 0)
            return false;
        if (growth != 1) {
            u64 any = denominator_;
            for (const u64 word : words_)
                any |= word;
            if (high_half(u128{any} * growth) != 0)
                return false;
            for (u64& word : words_)
                word *= growth;
            denominator_ *= growth;
        }
        words_.push_back(static_cast<u64>(scaled));
        return true;
    }

    constexpr void add_long(const ratio& value) {
        if (is_least_)
            fractions_.push_back(lowest_terms(value, schoolbook_backend));
        else
            fractions_.append(value);
        is_long_ = true;
    }

    /// The first values, over denominator_.
    buffer<u64> words_;
    u64 denominator_ = 1;
    /// The first value that did not fit, and all after it.
    buffer<ratio> fractions_;
    bool is_long_ = false;
    bool is_least_ = true;
};

} // namespace knightwalk::detail
