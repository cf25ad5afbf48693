// The command's reading of a container's memory limit, from files laid out as Linux has them.
#include "../../examples/cli/system/control_group.hpp"
#include "support/catch.hpp"

#include <filesystem>
#include <map>
#include <random>

namespace internals {
namespace {

std::optional<std::uint64_t> limit_among(const std::map<std::string, std::string>& files) {
    const auto root =
        std::filesystem::temp_directory_path() / ("knightwalk-" + std::to_string(std::random_device{}()));
    for (const auto& [name, text] : files) {
        std::filesystem::create_directories((root / name).parent_path());
        std::ofstream{root / name} << text << '\n';
    }
    const auto limit = cli::control_group_memory(root.string());
    std::filesystem::remove_all(root);
    return limit;
}

} // namespace

TEST_CASE("a container's memory limit is the least of its control groups'") {
    const std::string groups = "proc/self/cgroup", top = "sys/fs/cgroup/";
    CHECK_FALSE(limit_among({}));
    CHECK_FALSE(limit_among({{groups, "0::/"}, {top + "memory.max", "max"}}));
    CHECK(limit_among({{groups, "0::/"}, {top + "memory.max", "1000"}}) == 1000U);
    CHECK(limit_among({{groups, "0::/a/b/c"},
                       {top + "a/b/c/memory.max", "3000"},
                       {top + "a/b/memory.max", "max"},
                       {top + "a/memory.max", "2000"}}) == 2000U);
    CHECK(limit_among({{groups, "5:cpu,cpuacct:/x\n4:memory:/unseen/here"},
                       {top + "memory/memory.limit_in_bytes", "4000"}}) == 4000U);
}

} // namespace internals
