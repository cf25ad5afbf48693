#pragma once

#include <cstdint>

namespace cli {

/// The most memory that the system allows this process: its address space, or what its container may use.
std::uint64_t memory_cap();

/// Says that memory ran out and ends the process.
[[noreturn]] void exit_out_of_memory();

/// GMP would abort, and no exception may pass through it.
void exit_when_gmp_runs_out_of_memory();

} // namespace cli
