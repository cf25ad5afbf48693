// Everything that needs only the standard library, threads aside.
#pragma once

#include <knightwalk/number/decimal.hpp>
#include <knightwalk/number/fixed.hpp>
#include <knightwalk/number/fraction.hpp>
#include <knightwalk/question/after_moves.hpp>
#include <knightwalk/question/classic.hpp>
#include <knightwalk/question/layers.hpp>
#include <knightwalk/question/memo.hpp>
#include <knightwalk/question/recurrence.hpp>
#include <knightwalk/question/whole_walk.hpp>
#include <knightwalk/table/tables.hpp>
#include <knightwalk/version.hpp>
