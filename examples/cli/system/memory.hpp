#pragma once

#include <cstdint>

namespace cli {

/// The most address space that the system allows this process.
std::uint64_t memory_cap();

/// Says that memory ran out and ends the process.
[[noreturn]] void exit_out_of_memory();

/// GMP would abort, and no exception may pass through it.
void exit_when_gmp_runs_out_of_memory();

} // namespace cli
