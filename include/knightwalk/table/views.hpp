// A table's type depends on its map. These refer to a table of any map, so they can be named and mixed.
#pragma once

#include <knightwalk/support/index_iterator.hpp>
#include <knightwalk/table/square_index.hpp>

namespace knightwalk {

/// Refers to the answers for each square: a layer of a table with rounded entries, or such a table of the
/// whole walk. By default it is empty.
template <std::semiregular Entry>
class layer_view : public detail::borrowed {
public:
    using value_type = Entry;

    constexpr layer_view() = default;

    /// For the library's own use. `entries` has one for each column, from column 1.
    constexpr layer_view(const Entry* entries, detail::square_index index)
        : in_column_{entries}, index_(index) {}

    [[nodiscard]] constexpr square origin() const { return index_.frame->covered.origin; }
    [[nodiscard]] constexpr std::int64_t rows() const {
        return static_cast<std::int64_t>(index_.frame->covered.rows);
    }
    [[nodiscard]] constexpr std::int64_t columns() const {
        return static_cast<std::int64_t>(index_.frame->covered.columns);
    }
    [[nodiscard]] constexpr std::size_t size() const { return index_.frame->squares(); }

    [[nodiscard]] constexpr Entry at(square where) const { return in_column_(index_.at(where)); }
    [[nodiscard]] constexpr Entry at(std::int64_t row, std::int64_t column) const {
        return at({row, column});
    }

    /// The square must be one that it covers. A wall's answer is 0.
    [[nodiscard]] constexpr Entry unchecked(square where) const noexcept {
        return reader{*this}(index_.frame->covered.number_of(where));
    }

    [[nodiscard]] constexpr Entry unchecked(std::int64_t row, std::int64_t column) const noexcept {
        return unchecked({row, column});
    }

    /// The covered squares, by rows. The iterators may outlive the view.
    [[nodiscard]] constexpr auto begin() const { return detail::index_iterator<reader>({*this}, 0); }
    [[nodiscard]] constexpr auto end() const { return detail::index_iterator<reader>({*this}, size()); }

private:
    struct reader {
        layer_view source;
        constexpr Entry operator()(std::size_t number) const {
            return source.in_column_(source.index_.unchecked(number));
        }
    };

    detail::column_reader<Entry> in_column_;
    detail::square_index index_;
};

/// Refers to a table by moves with rounded entries. By default it is empty.
template <std::semiregular Entry>
class table_view : public detail::borrowed {
public:
    using value_type = Entry;

    constexpr table_view() = default;

    /// For the library's own use. `entries` has the layers end to end.
    constexpr table_view(const Entry* entries, std::size_t layers, detail::square_index index)
        : entries_(entries), layers_(layers), index_(index) {}

    [[nodiscard]] constexpr square origin() const { return layer_at(0).origin(); }
    [[nodiscard]] constexpr std::int64_t rows() const { return layer_at(0).rows(); }
    [[nodiscard]] constexpr std::int64_t columns() const { return layer_at(0).columns(); }
    [[nodiscard]] constexpr std::int64_t max_moves() const { return static_cast<std::int64_t>(layers_) - 1; }
    [[nodiscard]] constexpr std::size_t size() const { return layers_; }

    [[nodiscard]] constexpr Entry at(std::int64_t moves, square where) const {
        return layer(moves).at(where);
    }

    [[nodiscard]] constexpr Entry at(std::int64_t moves, std::int64_t row, std::int64_t column) const {
        return at(moves, {row, column});
    }

    /// The moves and the square must be within the table. A wall's answer is 0.
    [[nodiscard]] constexpr Entry unchecked(std::int64_t moves, square where) const noexcept {
        return layer_at(static_cast<std::size_t>(moves)).unchecked(where);
    }

    [[nodiscard]] constexpr Entry unchecked(std::int64_t moves, std::int64_t row,
                                            std::int64_t column) const noexcept {
        return unchecked(moves, {row, column});
    }

    [[nodiscard]] constexpr layer_view<Entry> layer(std::int64_t moves) const {
        if (moves < 0 || moves > max_moves())
            detail::moves_must_be_within_the_table(moves, max_moves());
        return layer_at(static_cast<std::size_t>(moves));
    }

    /// The layers, from 0 moves up. The iterators may outlive the view.
    [[nodiscard]] constexpr auto begin() const { return detail::index_iterator<reader>({*this}, 0); }
    [[nodiscard]] constexpr auto end() const { return detail::index_iterator<reader>({*this}, size()); }

private:
    struct reader {
        table_view source;
        constexpr layer_view<Entry> operator()(std::size_t moves) const { return source.layer_at(moves); }
    };

    [[nodiscard]] constexpr layer_view<Entry> layer_at(std::size_t moves) const {
        return {entries_ + moves * index_.frame->stored_columns, index_};
    }

    const Entry* entries_ = nullptr;
    std::size_t layers_ = 0;
    detail::square_index index_;
};

template <class Layer>
    requires std::convertible_to<const Layer&, layer_view<typename Layer::value_type>>
layer_view(const Layer&) -> layer_view<typename Layer::value_type>;

template <class Table>
    requires std::convertible_to<const Table&, table_view<typename Table::value_type>>
table_view(const Table&) -> table_view<typename Table::value_type>;

} // namespace knightwalk
