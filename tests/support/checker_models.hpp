// Models from the Quantitative Verification Benchmark Set (Hartmanns and others, TACAS 2019; CC BY 4.0), on
// which model checkers are compared.
#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstdint>
#include <vector>

namespace models {

struct haddad_monmege {
    using state = int;
    int middle;

    constexpr void moves(state from, auto&& to) const {
        if (from == middle) {
            to(from - 1, 7);
            to(from + 1, 3);
        } else {
            to(from < middle ? from - 1 : from + 1, 1);
            to(middle, 1);
        }
    }
    static constexpr bool is_goal(state where) { return where == 0; }
    [[nodiscard]] constexpr bool is_lost(state where) const { return where == 2 * middle; }
};

/// A ring of bits. A place has a token when its bit equals the one before.
struct herman {
    using state = std::uint32_t;
    int places;

    [[nodiscard]] constexpr state all() const { return (state{1} << places) - 1; }
    [[nodiscard]] constexpr state before(state bits) const {
        return (bits << 1 | bits >> (places - 1)) & all();
    }
    [[nodiscard]] constexpr state tokens(state bits) const { return ~(bits ^ before(bits)) & all(); }

    constexpr void moves(state bits, auto&& to) const {
        const state random = tokens(bits), copied = before(bits) & ~random;
        for (state drawn = random;; drawn = (drawn - 1) & random) {
            to(copied | drawn, 1);
            if (drawn == 0)
                return;
        }
    }
    [[nodiscard]] constexpr bool is_goal(state bits) const { return std::popcount(tokens(bits)) == 1; }

    [[nodiscard]] std::vector<state> starts() const {
        std::vector<state> every;
        for (state bits = 0; bits <= all(); ++bits)
            every.push_back(bits);
        return every;
    }
};

/// Von Neumann's multiplexing with bundles of `size` faulty gates.
struct nand {
    /// The names are those of the published model.
    struct state {
        std::int16_t s = 0, u = 1, c = 0, z = 0, zx = 0, zy = 0, x = 0, y = 0;
        auto operator<=>(const state&) const = default;
    };

    int size;
    int restorations;

    constexpr void moves(state now, auto&& to) const {
        const int phase = now.s++;
        const auto either = [&](state yes, int weight, state no, int total) {
            to(yes, weight);
            to(no, total - weight);
        };
        state other = now;
        if (phase == 0 && now.c < size) {
            to(now, 1);
        } else if (phase == 0 && now.u < 2 * restorations + 1) {
            to({1, static_cast<std::int16_t>(now.u + 1), 0, 0, now.z, now.z, now.x, now.y}, 1);
        } else if (phase == 0) {
            to({4, now.u, now.c, now.z, 0, 0, 0, 0}, 1);
        } else if (phase < 3 && now.u == 1) {
            (phase == 1 ? other.x : other.y) = 1;
            either(other, 9, now, 10);
        } else if (phase == 1) {
            other.x = 1;
            --other.zx;
            to(now.zx > 0 ? other : now, 1);
        } else if (phase == 2) {
            other.y = 1;
            --other.zy;
            either(other, now.zy, now, size - now.c);
        } else {
            const int right = now.x * now.y == 0 ? 49 : 1;
            now.s = now.x = now.y = 0;
            ++now.c;
            other = now;
            ++other.z;
            either(other, right, now, 50);
        }
    }
    [[nodiscard]] constexpr bool is_goal(const state& where) const {
        return where.s == 4 && 10 * where.z < size;
    }
    [[nodiscard]] constexpr bool is_lost(const state& where) const {
        return where.s == 4 && 10 * where.z >= size;
    }
};

/// Anonymous routing in a crowd of up to 10 honest members. The goal is that member 0 is observed twice.
struct crowds {
    enum class phase : std::uint8_t {
        launch,
        next_run,
        start,
        hop,
        record,
        observe,
        decide,
        deliver,
        observed,
        done
    };

    struct state {
        phase now = phase::launch;
        std::uint8_t runs_left = 0;
        std::uint8_t sender = 0;
        std::array<std::uint8_t, 10> counts{};
        auto operator<=>(const state&) const = default;
    };

    int members;

    static constexpr state launch(std::uint8_t runs) { return {.runs_left = runs}; }

    constexpr void moves(state from, auto&& to) const {
        const auto enter = [&](phase next, int weight = 1) {
            from.now = next;
            to(from, weight);
        };
        switch (from.now) {
        case phase::launch:
            return enter(phase::next_run);
        case phase::next_run:
            --from.runs_left;
            return enter(phase::start);
        case phase::start:
            from.sender = 0;
            return enter(phase::hop);
        case phase::hop:
            enter(phase::observe, 91);
            return enter(phase::record, 909);
        case phase::record:
            for (int sender = 0; sender < members; ++sender) {
                from.sender = static_cast<std::uint8_t>(sender);
                enter(phase::decide);
            }
            return;
        case phase::decide:
            enter(phase::hop, 4);
            return enter(phase::deliver);
        case phase::observe:
            ++from.counts[from.sender];
            return enter(phase::observed);
        case phase::deliver:
        case phase::observed:
            return enter(phase::done);
        case phase::done:
            from.sender = 0;
            return enter(phase::next_run);
        }
    }
    static constexpr bool is_goal(const state& where) { return where.counts[0] > 1; }
    static constexpr bool is_lost(const state& where) {
        return where.now == phase::next_run && where.runs_left == 0 && !is_goal(where);
    }
};

} // namespace models
