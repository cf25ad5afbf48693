// The limits of a Linux control group, which is how a container is confined.
#pragma once

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <optional>
#include <string>

namespace cli {

/// The least memory limit of this process's control group and those above it. `root` comes before the paths
/// of the system's files.
inline std::optional<std::uint64_t> control_group_memory(const std::string& root) {
    std::optional<std::uint64_t> least;
    // A container may see its own group as the top one, whatever the group is named.
    const auto read_upwards = [&](const std::string& top, std::string group, const std::string& file) {
        for (;; group.resize(group.rfind('/'))) {
            // A group with no limit has "max".
            if (std::uint64_t bytes = 0; std::ifstream{(root + top).append(group).append(file)} >> bytes)
                least = std::min(least.value_or(bytes), bytes);
            if (group.find('/') == std::string::npos)
                return;
        }
    };
    // Each line is number:controllers:group. Version 2 names no controllers.
    std::ifstream groups{root + "/proc/self/cgroup"};
    for (std::string number, controllers, group; std::getline(groups, number, ':') &&
                                                 std::getline(groups, controllers, ':') &&
                                                 std::getline(groups, group);) {
        if (controllers.empty())
            read_upwards("/sys/fs/cgroup", group, "/memory.max");
        else if (controllers == "memory")
            read_upwards("/sys/fs/cgroup/memory", group, "/memory.limit_in_bytes");
    }
    return least;
}

} // namespace cli
