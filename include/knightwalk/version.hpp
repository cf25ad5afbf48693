#pragma once

#include <string_view>

namespace knightwalk {

inline constexpr std::string_view version = "1.1.0";

} // namespace knightwalk
