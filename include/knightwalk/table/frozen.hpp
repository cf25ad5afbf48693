// Memory that one constant evaluation allocates cannot outlive it. So a table's process is frozen into an
// array, and each of the evaluations that build the table thaws it again.
#pragma once

#include <knightwalk/engine/process.hpp>

namespace knightwalk::detail {

/// Calls visit(list) for each list of numbers that stepping a factor needs.
template <class Factor, class Visit>
constexpr void for_each_list(Factor& step, const Visit& visit) {
    visit(step.matrix.first);
    visit(step.matrix.columns);
    visit(step.matrix.weights);
}

/// Keeps only what exact stepping needs.
constexpr buffer<u64> freeze(const process& subject) {
    buffer<u64> words;
    const auto write = [&](const auto& list) {
        const size_t begin = words.size();
        words.resize(begin + 1 + list.size());
        u64* to = words.data() + begin;
        *to++ = list.size();
        for (const auto *from = list.begin(), *const end = list.end(); from != end; ++from)
            *to++ = *from;
    };
    write(subject.initial);
    write(buffer<u64>(subject.denominator.limbs(), subject.denominator.size()));
    words.push_back(subject.factors.size());
    for (const factor& step : subject.factors) {
        words.push_back(step.gain);
        words.push_back(step.band);
        words.push_back(step.grouped ? 1 : 0);
        for_each_list(step, write);
    }
    return words;
}

constexpr process thaw(const u64* words) {
    const auto read = [&]<class Number>(buffer<Number>& list) {
        list = buffer<Number>(static_cast<size_t>(*words++));
        for (Number *to = list.begin(), *const end = list.end(); to != end; ++to)
            *to = static_cast<Number>(*words++);
    };
    process subject;
    read(subject.initial);
    buffer<u64> limbs;
    read(limbs);
    subject.denominator = bigint(limbs.data(), limbs.size());
    subject.factors = buffer<factor>(static_cast<size_t>(*words++));
    for (factor& step : subject.factors) {
        step.gain = *words++;
        step.band = static_cast<u32>(*words++);
        step.grouped = *words++ != 0;
        for_each_list(step, read);
    }
    return subject;
}

} // namespace knightwalk::detail
