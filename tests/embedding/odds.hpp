// The two files of a small program that looks its answers up in one table.
#pragma once

extern "C" float checked_odds(int moves, int row, int column);
extern "C" float unchecked_odds(int moves, int row, int column);
