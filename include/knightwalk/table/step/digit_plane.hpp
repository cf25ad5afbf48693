// One digit of every state's value, and the operations on such a plane.
//
// Tables do not step the run time's `layer`. That owns memory, so one evaluation cannot hand it to the next.
// It also suits a processor, with short digits and loops, but a compiler pays for each operation and not for
// its width. So here the digits are as wide as the weights allow, and most loops are pack expansions. On
// `layer`, knight_table<25, 100> takes GCC 12 three times as long, the include aside.
#pragma once

#include <knightwalk/table/count_shape.hpp>
#include <knightwalk/table/step/moves_matrix.hpp>

#include <utility>

namespace knightwalk::detail {

/// The work on a plane that takes `usual` with built-in lanes. Where 128 bits are a class, each operation on
/// them is a call.
template <class Lane>
constexpr i64 work_on_a_plane(i64 usual) {
    constexpr i64 per_plane = 40, class_over_built_in = 8;
    return per_plane + (std::is_class_v<Lane> ? class_over_built_in : 1) * usual;
}

/// The plane that has `one` where `initial` is set.
template <class Lane, size_t States>
constexpr block<Lane, States> first_plane(const bool (&initial)[States], Lane one) {
    block<Lane, States> plane;
    for (size_t state = 0; state != States; ++state)
        plane.items[state] = initial[state] ? one : 0;
    return plane;
}

/// Whether any of the digits is above `most`.
template <class Lane, size_t States>
constexpr bool exceeds(const block<Lane, States>& digits, Lane most) {
    size_t state = 0;
    while (digits.items[state] <= most && ++state != States) {
    }
    return state != States;
}

/// Operations on each digit of a plane, for digits of `Bits` bits. No expansion may name a member of this
/// class: GCC would copy all the class's template arguments for each element, which is quadratic in the
/// states.
template <class Lane, int Bits, class States>
struct plane_operations;

template <class Lane, int Bits, size_t... State>
struct plane_operations<Lane, Bits, std::index_sequence<State...>> {
    using plane = block<Lane, sizeof...(State)>;
    using words = block<u64, sizeof...(State)>;

    static constexpr plane masked(const plane& digits) {
        constexpr Lane mask = (Lane{1} << Bits) - 1;
        return {{(digits.items[State] & mask)...}};
    }

    static constexpr plane with_carries(const plane& digits, const plane& below) {
        return {{(digits.items[State] + (below.items[State] >> Bits))...}};
    }

    static constexpr plane with_remainders(const plane& digits, const plane& above) {
        return {{(digits.items[State] + (above.items[State] << Bits))...}};
    }

    static constexpr plane quotients(const plane& digits, const words& divisors) {
        return {{(digits.items[State] / divisors.items[State])...}};
    }

    static constexpr plane remainders(const plane& digits, const words& divisors) {
        return {{(digits.items[State] % divisors.items[State])...}};
    }
};

/// The phase that writes a moves_matrix of small weights as groups of `group_size` columns, which are simply
/// added up. A weight w becomes w entries, and `nowhere` fills a row's last group.
template <class Matrix>
class grouping {
    static constexpr const Matrix& matrix = result_of<Matrix>;
    static constexpr u128 most_entries = matrix.all_rows + group_size * Matrix::states;

public:
    /// Whether grouping pays. If not, the phase does nothing.
    static constexpr bool is_used =
        !Matrix::is_long && most_entries <= longest_array &&
        factor::is_worth_grouping(matrix.largest_row, matrix.all_rows, matrix.entries);

    /// For each row, the group after its last.
    u32 ends[is_used ? Matrix::states : 1]{};
    u32 columns[is_used ? static_cast<u64>(most_entries) : 1]{};
    u32 entries = 0;

    constexpr i64 resume(i64 left) {
        constexpr i64 per_row = 15, per_entry = 4;
        for (; is_used && left > 0 && row_ != Matrix::states; ends[row_++] = entries / group_size) {
            const u32 begin = entries;
            for (u32 at = matrix.first[row_], end = matrix.first[row_ + 1]; at != end; ++at)
                for (const u64 last = entries + matrix.weights[at]; entries != last;)
                    columns[entries++] = matrix.columns[at];
            while (entries == begin || entries % group_size != 0)
                columns[entries++] = nowhere;
            left -= per_row + per_entry * (entries - begin);
        }
        return left;
    }

private:
    u32 row_ = 0;
};

/// Multiplies planes by a moves_matrix that is not long.
///
/// The columns of its groups are template arguments. GCC 12 then adds up a knight's moves in an eighth of the
/// time that a loop takes, and Clang 19 in two thirds. Instantiating them takes about as long as ten moves
/// save.
template <class Matrix, class Lane>
class plane_product {
    static constexpr size_t states = Matrix::states;
    static constexpr size_t groups = result_of<grouping<Matrix>>.entries / group_size;
    static constexpr i64 per_row = 4, per_group = 4, per_two_entries = 3;
    using plane = block<Lane, states>;

public:
    static constexpr i64 work = work_on_a_plane<Lane>(
        per_row * i64{states} +
        (groups != 0 ? per_group * i64{groups} : per_two_entries * result_of<Matrix>.entries / 2));

    /// The digits of the result have not been carried.
    static constexpr plane of(const plane& given) {
        if constexpr (groups == 0) {
            return weighted_sums(given);
        } else {
            static_assert(group_size == 8);
            const auto sums =
                group_sums(given, at<0>(), at<1>(), at<2>(), at<3>(), at<4>(), at<5>(), at<6>(), at<7>());
            if constexpr (groups == states)
                return sums;
            else
                return row_sums(sums);
        }
    }

private:
    template <u32... Column>
    using columns = std::integer_sequence<u32, Column...>;

    template <size_t Place, size_t... Group>
    static auto columns_at(std::index_sequence<Group...>)
        -> columns<result_of<grouping<Matrix>>.columns[group_size * Group + Place]...>;

    /// The column at one place of each group.
    template <size_t Place>
    using at = decltype(columns_at<Place>(std::make_index_sequence<groups>()));

    // These copy the plane, since GCC reads a local in half the time that it takes to follow a reference.

    template <u32... A, u32... B, u32... C, u32... D, u32... E, u32... F, u32... G, u32... H>
    static constexpr block<Lane, groups> group_sums(const plane& given, columns<A...>, columns<B...>,
                                                    columns<C...>, columns<D...>, columns<E...>,
                                                    columns<F...>, columns<G...>, columns<H...>) {
        const plane x = given;
        return {{(x.items[A] + x.items[B] + x.items[C] + x.items[D] + x.items[E] + x.items[F] + x.items[G] +
                  x.items[H])...}};
    }

    static constexpr plane row_sums(const block<Lane, groups>& given) {
        const block<Lane, groups> sums = given;
        constexpr const auto& ends = result_of<grouping<Matrix>>.ends;
        plane rows;
        for (size_t state = 0, group = 0; state != states; ++state) {
            rows.items[state] = sums.items[group];
            while (++group != ends[state])
                rows.items[state] += sums.items[group];
        }
        return rows;
    }

    static constexpr plane weighted_sums(const plane& given) {
        const plane x = given;
        constexpr const auto& first = result_of<Matrix>.first;
        constexpr const auto& column = result_of<Matrix>.columns;
        constexpr const auto& weight = result_of<Matrix>.weights;
        plane rows;
        for (u32 state = 0, entry = 0; state != states; ++state) {
            Lane sum = 0;
            for (const u32 end = first[state + 1]; entry != end; ++entry)
                sum += x.items[column[entry]] * weight[entry];
            rows.items[state] = sum;
        }
        return rows;
    }
};

} // namespace knightwalk::detail
