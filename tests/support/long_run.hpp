// Reference answers to the "ever" and "on average" questions about a walk.
#pragma once

#include "support/fundamentals.hpp"

#include <optional>

namespace reference {

/// Empty when infinite.
using mean = std::optional<rational>;

class long_run {
public:
    explicit long_run(setup plan);

    [[nodiscard]] rational reach(kw::square start) const;
    [[nodiscard]] mean duration(kw::square start) const;
    [[nodiscard]] mean duration_variance(kw::square start) const;
    [[nodiscard]] mean return_time(kw::square start) const;
    [[nodiscard]] mean visits(kw::square start, kw::square at) const;
    [[nodiscard]] rational stationary(kw::square start, kw::square at) const;

private:
    [[nodiscard]] bool may_never_end(std::size_t state) const;

    setup plan_;
    fundamentals chain_;
};

} // namespace reference
