#include "name_table.hpp"

#include "errors.hpp"

#include <utility>

namespace cli {
namespace {

std::uint32_t hash_of(std::string_view name) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>{}(name));
}

} // namespace

std::size_t name_table::bucket_for(std::string_view name, std::uint32_t hash) const {
    const std::size_t mask = buckets_.size() - 1;
    for (std::size_t index = hash & mask;; index = (index + 1) & mask) {
        const bucket& found = buckets_[index];
        if (found.number == vacant || (found.hash == hash && names_[found.number] == name))
            return index;
    }
}

std::optional<std::uint32_t> name_table::find(std::string_view name) const {
    const std::uint32_t number = buckets_[bucket_for(name, hash_of(name))].number;
    return number == vacant ? std::nullopt : std::optional{number};
}

std::uint32_t name_table::add(std::string_view name) {
    if (2 * names_.size() >= buckets_.size())
        grow();
    const std::uint32_t hash = hash_of(name);
    bucket& found = buckets_[bucket_for(name, hash)];
    if (found.number == vacant) {
        found = {hash, size()};
        names_.push_back(name);
    }
    return found.number;
}

void name_table::grow() {
    if (size() > vacant / 2)
        throw past_limit("a chain may have at most 2^31 states");
    const std::vector<bucket> earlier = std::exchange(buckets_, std::vector<bucket>(2 * buckets_.size()));
    const std::size_t mask = buckets_.size() - 1;
    for (const bucket& moved : earlier) {
        if (moved.number == vacant)
            continue;
        // The names differ, so none need be read.
        std::size_t index = moved.hash & mask;
        while (buckets_[index].number != vacant)
            index = (index + 1) & mask;
        buckets_[index] = moved;
    }
}

} // namespace cli
