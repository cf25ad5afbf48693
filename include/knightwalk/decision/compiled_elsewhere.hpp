// Says that the engines' entry points are instantiated in another file, the one that includes src.hpp.
#pragma once

#include <knightwalk/decision/questions.hpp>
#include <knightwalk/question/classic.hpp>
#include <knightwalk/question/memo.hpp>
#include <knightwalk/question/recurrence.hpp>

namespace knightwalk::detail {

/// Each entry point, after `declare`. src.hpp gives that as `template struct`.
#define KNIGHTWALK_DETAIL_ENTRY_POINTS(declare)                                                              \
    declare out_of_line<classic_walk>;                                                                       \
    declare out_of_line<explored_walk>;                                                                      \
    declare out_of_line<cursor<form::nearest, scope::classic>>;                                              \
    declare out_of_line<cursor<form::exact, scope::moves>>;                                                  \
    declare out_of_line<cursor<form::nearest, scope::moves>>;                                                \
    declare out_of_line<cursor<form::residue, scope::moves>>;                                                \
    declare out_of_line<cursor<form::exact, scope::whole_walk>>;                                             \
    declare out_of_line<cursor<form::nearest, scope::whole_walk>>;                                           \
    declare out_of_line<cursor<form::residue, scope::whole_walk>>;                                           \
    declare out_of_line<cursor<form::exact, scope::values_by_moves>>;                                        \
    declare out_of_line<cursor<form::nearest, scope::values_by_moves>>;                                      \
    declare out_of_line<cursor<form::residue, scope::values_by_moves>>;                                      \
    declare out_of_line<cursor<form::exact, scope::values_of_whole_walk>>;                                   \
    declare out_of_line<cursor<form::nearest, scope::values_of_whole_walk>>;                                 \
    declare out_of_line<cursor<form::residue, scope::values_of_whole_walk>>;                                 \
    declare out_of_line<cursor<form::exact, scope::total_variance>>;                                         \
    declare out_of_line<cursor<form::nearest, scope::total_variance>>;                                       \
    declare out_of_line<cursor<form::residue, scope::total_variance>>;                                       \
    declare out_of_line<cursor<form::nearest, scope::quantile>>;                                             \
    declare out_of_line<best_by_moves<form::exact>>;                                                         \
    declare out_of_line<best_by_moves<form::nearest>>;                                                       \
    declare out_of_line<best_by_moves<form::residue>>;                                                       \
    declare out_of_line<best_of_whole_walk<form::exact>>;                                                    \
    declare out_of_line<best_of_whole_walk<form::nearest>>;                                                  \
    declare out_of_line<best_of_whole_walk<form::residue>>;                                                  \
    declare out_of_line<lump>;                                                                               \
    declare out_of_line<find_recurrence>;                                                                    \
    declare out_of_line<find_growth_rate>;                                                                   \
    declare out_of_line<memo_of<walk>>;                                                                      \
    declare out_of_line<memo_chance<form::exact>>;                                                           \
    declare out_of_line<memo_chance<form::nearest>>

KNIGHTWALK_DETAIL_ENTRY_POINTS(extern template struct);

} // namespace knightwalk::detail
