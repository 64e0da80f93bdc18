#pragma once

#include <cstddef>
#include <memory_resource>
#include <string_view>
#include <unordered_set>

namespace winnow::log {

/// Tells a text from those before it by a 64-bit hash, at about 30 bytes a text however long it is.
class Repeats {
public:
    bool is_first(std::string_view text) { return hashes_.insert(std::hash<std::string_view>{}(text)).second; }

private:
    std::pmr::unsynchronized_pool_resource pool_;  // malloc would double the size of each node.
    std::pmr::unordered_set<std::size_t> hashes_{&pool_};
};

}  // namespace winnow::log
