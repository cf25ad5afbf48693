#pragma once

#include <string_view>

namespace knightwalk {

/// The library's release, as major.minor.patch.
inline constexpr std::string_view version = "1.2.0";

} // namespace knightwalk
