#pragma once

#include <string>
#include <string_view>

namespace cli {

/// The text of a file in UTF-8, UTF-16 or, failing those, Latin-1, as UTF-8 without a byte-order mark.
/// Every kind of line ending becomes \n, and every kind of space but the tab becomes a plain one.
std::string decode_text(std::string_view bytes);

} // namespace cli
