// A walk compiled to states and weighted moves, cut to the squares that matter and folded by its symmetries.
#pragma once

#include <knightwalk/chain/explorer.hpp>
#include <knightwalk/support/job.hpp>

namespace knightwalk::detail {

struct chain {
    explorer atlas;
    /// A state whose row is empty has no move, or is too far away for its moves to matter.
    sparse_matrix moves;
    buffer<u64> totals;
    /// As in `process`.
    buffer<u32> within;
    double diameter = 1;
};

/// The least that the engines will spend on a chain, so that one that is bound to be refused is not built.
struct appetite {
    /// For stepping: the operations on each move of the chain, and the memory and statements for each state.
    double operations = 0;
    double bytes = 0;
    double statements = 0;
    bool solves = false;
};

struct chain_request {
    place start = every_square;
    /// A square that the folding must leave in place.
    place fixed = every_square;
    /// With one start: how many moves matter.
    i64 horizon = max_i64;
    bool fold = true;
    /// Whether the weights count paths, and so cannot be scaled.
    bool counts = false;
    appetite needs{};
};

class chain_builder {
public:
    constexpr chain_builder(const walk& subject, const chain_request& request, job& work)
        : subject_(subject), ground_(terrain_of(subject.board())), piece_(moves_of(subject.piece())),
          request_(request), work_(work), window_(window()),
          built_{
              explorer(request.fold ? symmetries(subject, request.fixed, request.start.where) : symmetries(),
                       window_),
              {},
              {},
              {}} {}

    constexpr chain build() && {
        if (request_.start.is_single) {
            built_.atlas.meet(request_.start.where, ground_.marks.get(request_.start.where));
            built_.within.push_back(static_cast<u32>(built_.atlas.size()));
        } else {
            meet_every_square();
        }
        expand_by_distance();

        const square leap = longest_leap(piece_);
        const double across = piece_.rays.size() != 0
                                  ? 2
                                  : larger(leap.row == 0 ? 1 : real(window_.rows) / real(leap.row),
                                           leap.column == 0 ? 1 : real(window_.columns) / real(leap.column));
        const double depth = real(built_.within.size());
        built_.diameter = request_.start.is_single ? larger(depth, smaller(across, 2 * depth)) : across;
        work_.plan({.statements = forecast(real(built_.atlas.size()), mean_degree(), 1, {}).statements});
        work_.hold(built_.atlas.states.bytes() + 2 * built_.moves.bytes() + 30 * real(built_.atlas.size()));
        return std::move(built_);
    }

private:
    /// States and moves are numbered in 32 bits.
    static constexpr double most_entries = 2e9;

    /// The squares that can be reached within the horizon lie in this.
    [[nodiscard]] constexpr region window() const {
        if (!request_.start.is_single || !ground_.link_ends.empty() || piece_.rays.size() != 0)
            return ground_.extent;
        const square leap = longest_leap(piece_);
        const square start = request_.start.where;
        const auto towards = [&](i64 from, i64 side, i64 stride, bool wraps) {
            const u64 room = static_cast<u64>(larger(from, side)) - static_cast<u64>(smaller(from, side));
            const u128 reach = u128{static_cast<u64>(request_.horizon)} * static_cast<u64>(stride);
            if (wraps || reach >= room)
                return side;
            return static_cast<i64>(static_cast<u64>(from) +
                                    (side < from ? 0 - static_cast<u64>(reach) : static_cast<u64>(reach)));
        };
        const auto corner = [&](square side) {
            return square{towards(start.row, side.row, leap.row, ground_.wraps_rows),
                          towards(start.column, side.column, leap.column, ground_.wraps_columns)};
        };
        return region::between(corner(ground_.extent.origin), corner(ground_.extent.last()));
    }

    [[nodiscard]] constexpr double mean_degree() const {
        return real(built_.moves.columns.size()) /
               real(larger<size_t>(built_.moves.size(), 3) - first_square_state);
    }

    /// `width` is about how many states lie between a state and its farthest neighbour.
    [[nodiscard]] constexpr cost forecast(double states, double degree, double width,
                                          const appetite& needs) const {
        // Jumping can be cheaper than stepping, but not on a large chain.
        const double stepping = degree * smaller(needs.operations, states);
        const double group = real(built_.atlas.folding.size());
        cost total{.operations = states * (100 + 20 * degree + (needs.solves ? width * width / 4 : stepping)),
                   .bytes = states * (90 + 4 * group + 12 * degree +
                                      (needs.solves   ? 400 + 16 * width
                                       : states > 2e4 ? needs.bytes
                                                      : 0)),
                   .statements =
                       states * (130 + 32 * group + degree * (ground_.is_bare ? 62 : 72) + needs.statements)};
        if (states * larger(degree, 1.0) > most_entries)
            total.bytes = larger(total.bytes, 2 * real(work_.settings().max_memory));
        return total;
    }

    [[nodiscard]] constexpr cost forecast(double states, double degree, double width) const {
        return forecast(states, degree, width, request_.needs);
    }

    constexpr void meet_every_square() {
        const double degree = request_.horizon == 0 ? 0 : typical_move_count(subject_);
        const double open = larger(window_.area() - real(ground_.marked_squares.size()), 1.0);
        const double longer_side = real(larger(window_.rows, window_.columns));
        work_.require({.bytes = 8 * window_.area(), .statements = 20 * window_.area()});
        work_.plan({.statements = 20 * window_.area()});
        work_.require(forecast(open / real(built_.atlas.folding.size()), degree, open / longer_side / 2));
        built_.atlas.states.make_dense();
        for (square where; where.row < static_cast<i64>(window_.rows); ++where.row)
            for (where.column = 0; where.column < static_cast<i64>(window_.columns); ++where.column)
                if (const mark found = ground_.is_bare ? 0 : ground_.marks.get(where); found != wall_mark)
                    built_.atlas.meet(where, found);
    }

    /// Breadth first, so that the states within any distance of the start come before the others.
    constexpr void expand_by_distance() {
        double next_check = work_.is_compile_time() ? 64 : 4096;
        for (u32 state = 0; state < built_.atlas.size(); ++state) {
            if (request_.start.is_single && state == built_.within.back() &&
                static_cast<i64>(built_.within.size()) <= request_.horizon)
                built_.within.push_back(static_cast<u32>(built_.atlas.size()));
            const bool matters = request_.start.is_single
                                     ? static_cast<i64>(built_.within.size()) <= request_.horizon
                                     : request_.horizon > 0;
            if (matters)
                built_.atlas.require_room_for_rays(
                    subject_, state, static_cast<i64>(built_.within.size()) < request_.horizon, work_);
            built_.totals.push_back(
                built_.atlas.expand(subject_, matters ? state : nowhere, request_.counts, built_.moves));
            if (const double entries = real(built_.moves.columns.size()); entries >= next_check) {
                next_check = 1.25 * entries;
                work_.spend(4 * entries);
                if (request_.start.is_single)
                    check_growth();
                else
                    work_.require(forecast(real(built_.atlas.size()), mean_degree(), 1));
            }
        }
    }

    /// Refuses a search that is on its way past the limits.
    constexpr void check_growth() {
        const buffer<u32>& within = built_.within;
        const double depth = real(within.size());
        const double met = real(built_.atlas.size());
        // The farthest states will have no moves.
        double states = depth < real(request_.horizon) ? met : real(within.back());
        const double squares = met * real(built_.atlas.folding.size());
        const double marks = real(ground_.marked_squares.size());
        // Only now does it look ahead, and not where there are walls enough to close in what it has met.
        if (squares > 4e5 && squares > marks * marks && depth > 8) {
            region seen;
            for (size_t state = first_square_state; state < built_.atlas.size(); ++state)
                seen = seen.with(built_.atlas.squares[state]);
            const double room = seen.rows > seen.columns ? real(window_.rows) / real(seen.rows)
                                                         : real(window_.columns) / real(seen.columns);
            const double farther = larger(smaller(real(request_.horizon) / depth, room / 2), 1.0);
            const bool is_plane = real(within.back()) > 3 * real(within[within.size() / 2]);
            states = larger(states, smaller(met * farther * (is_plane ? farther : 1),
                                            window_.area() / real(built_.atlas.folding.size())));
        }
        work_.require(forecast(states, mean_degree(), met / depth / 2));
    }

    const walk& subject_;
    const terrain& ground_;
    const move_set& piece_;
    const chain_request& request_;
    job& work_;
    region window_;
    chain built_;
};

constexpr chain build_chain(const walk& subject, const chain_request& request, job& work) {
    const terrain& ground = terrain_of(subject.board());
    if (request.start.is_single)
        ground.require_start(request.start.where);
    else if (!ground.bounded)
        unbounded_board_needs_a_start();
    return chain_builder(subject, request, work).build();
}

} // namespace knightwalk::detail
