#include "support/rules.hpp"

#include <set>

namespace reference {
namespace {

using offset = kw::square;
using offset_set = std::set<offset, by_rows>;

void add_images(offset_set& offsets, std::int64_t a, std::int64_t b) {
    offsets.insert({{a, b}, {a, -b}, {-a, b}, {-a, -b}, {b, a}, {b, -a}, {-b, a}, {-b, -a}});
}

square_map<rational> leap_weights(const setup& plan) {
    square_map<rational> weights;
    for (const auto& leap : plan.leaps)
        weights[{leap.rows, leap.columns}] += ratio(leap.numerator, leap.denominator);
    offset_set plain;
    for (const auto& [a, b] : plan.leapers)
        add_images(plain, a, b);
    for (const offset leap : plain)
        weights.emplace(leap, 1);
    return weights;
}

offset_set ray_directions(const setup& plan) {
    offset_set directions;
    for (const rider kind : plan.riders) {
        if (kind == rider::rook || kind == rider::queen)
            add_images(directions, 0, 1);
        if (kind == rider::bishop || kind == rider::queen)
            add_images(directions, 1, 1);
        if (kind == rider::nightrider)
            add_images(directions, 1, 2);
    }
    return directions;
}

/// In unbounded integers, so that no coordinate can overflow.
std::optional<std::int64_t> shifted(std::int64_t from, std::int64_t by, std::int64_t side, bool wraps) {
    integer to = integer{from} + by;
    if (wraps)
        to = (to % side + side) % side;
    if (to < 0 || to >= side)
        return std::nullopt;
    return to.convert_to<std::int64_t>();
}

/// Empty when the leap is blocked.
std::optional<kw::square> target(const setup& plan, kw::square from, offset by) {
    kw::square to{};
    if (plan.bounded) {
        const bool both = plan.wrap == kw::wrap::both;
        const auto row = shifted(from.row, by.row, plan.rows, both || plan.wrap == kw::wrap::rows);
        const auto column =
            shifted(from.column, by.column, plan.columns, both || plan.wrap == kw::wrap::columns);
        if (!row || !column)
            return std::nullopt;
        to = {*row, *column};
    } else {
        to = {from.row + by.row, from.column + by.column};
    }
    return plan.at(to) == kw::cell::wall ? std::nullopt : std::optional{to};
}

/// Where a piece that lands on a square ends its move. Empty when that is a pit.
std::optional<kw::square> after_landing(const setup& plan, kw::square on) {
    if (const auto link = plan.links.find(on); link != plan.links.end())
        on = link->second;
    return plan.at(on) == kw::cell::pit ? std::nullopt : std::optional{on};
}

std::vector<step> weighted_moves(const setup& plan, kw::square from) {
    auto weights = leap_weights(plan);
    for (const offset direction : ray_directions(plan)) {
        for (offset along = direction;;
             along = {along.row + direction.row, along.column + direction.column}) {
            const auto to = target(plan, from, along);
            if (!to || *to == from)
                break;
            weights.emplace(along, 1);
        }
    }
    std::vector<step> moves;
    for (const auto& [by, weight] : weights) {
        if (const auto to = target(plan, from, by))
            moves.push_back({after_landing(plan, *to), weight});
        else if (plan.edge == kw::edge::fall)
            moves.push_back({std::nullopt, weight});
        else if (plan.edge == kw::edge::stay)
            moves.push_back({from, weight});
    }
    return moves;
}

} // namespace

std::vector<step> steps_from(const setup& plan, kw::square from, measure by) {
    auto moves = plan.at(from) == kw::cell::goal ? std::vector<step>{} : weighted_moves(plan, from);
    if (by == measure::paths)
        return moves;
    if (moves.empty())
        return {{from, 1}};
    rational total;
    for (const auto& move : moves)
        total += move.worth;
    for (auto& move : moves)
        move.worth /= total;
    return moves;
}

} // namespace reference
