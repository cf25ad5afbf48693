// A table's type depends on its map or its model. A view's does not, so views can be named and mixed:
//
//     constexpr kw::table_view<float> levels[] = {kw::survival_table<kw::knight_walk<3>, 10, float>,
//                                                 kw::survival_table<kw::knight_walk<4>, 30, float>};
//     constexpr kw::layer_view<float, risk::state> odds = kw::reach_ever_table<risk{10}, float>;
//     static_assert(levels[0].max_moves() == 10 && odds.at({1, 1}) == 15.0F / 36);
#pragma once

#include <knightwalk/table/state_index.hpp>
#include <knightwalk/table/table.hpp>

namespace knightwalk {
namespace detail {

template <class Index, class State>
concept index_of = std::same_as<typename view_of<Index>::state, State>;

} // namespace detail

/// Refers to the answers for each square or state: a layer of a table with rounded entries, or a table of the
/// whole walk. It has their members, but for to_array().
template <std::semiregular Entry, std::semiregular State = square>
class layer_view : public detail::layer_reader<detail::plain_layer<Entry>, detail::any_index<State>>,
                   public detail::borrowed {
    using reader = detail::layer_reader<detail::plain_layer<Entry>, detail::any_index<State>>;

public:
    /// A view with no squares or states.
    constexpr layer_view() : reader{{detail::any_index<State>::empty()}, {}, {}} {}

    /// A view of a layer, or of a table of the whole walk. The table must outlive the view.
    template <class Entries, detail::index_of<State> Index>
        requires std::same_as<detail::view_of<Entries>, detail::plain_layer<Entry>>
    constexpr layer_view(const detail::layer_reader<Entries, Index>& source)
        : reader{{source.index.view().erased()}, {}, source.entries.view()} {}

    /// A view of a temporary copy of a table would dangle.
    template <class Entries, class Index>
        requires(!std::derived_from<Entries, detail::borrowed>)
    layer_view(const detail::layer_reader<Entries, Index>&&) = delete;
};

/// Refers to a table by moves with rounded entries. It has the table's members, but for to_array().
template <std::semiregular Entry, std::semiregular State = square>
class table_view : public detail::table_reader<detail::plain_layers<Entry>, detail::any_index<State>,
                                               layer_view<Entry, State>>,
                   public detail::borrowed {
    using reader =
        detail::table_reader<detail::plain_layers<Entry>, detail::any_index<State>, layer_view<Entry, State>>;

public:
    /// A view with no layers.
    constexpr table_view() : reader{{detail::any_index<State>::empty()}, {}} {}

    /// A view of a table by moves, which must outlive the view.
    template <class Layers, detail::index_of<State> Index>
        requires std::same_as<detail::view_of<Layers>, detail::plain_layers<Entry>>
    constexpr table_view(const detail::table_reader<Layers, Index>& source)
        : reader{{source.index.view().erased()}, source.entries.view()} {}

    /// A view of a temporary copy of a table would dangle.
    template <class Layers, class Index>
    table_view(const detail::table_reader<Layers, Index>&&) = delete;
};

template <class Entries, class Index>
layer_view(const detail::layer_reader<Entries, Index>&)
    -> layer_view<typename Entries::value_type, typename detail::view_of<Index>::state>;

template <class Layers, class Index>
table_view(const detail::table_reader<Layers, Index>&)
    -> table_view<typename Layers::layer_type::value_type, typename detail::view_of<Index>::state>;

} // namespace knightwalk
