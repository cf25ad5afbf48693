#pragma once

namespace testing {

/// Hides a value from constant evaluation. Give it to any long calculation on constants in a CHECK: Clang
/// tries such an expression as a constant several times over, which can take half a minute.
template <class T>
T at_run_time(T value) {
    const volatile T hidden = value;
    return hidden;
}

} // namespace testing
