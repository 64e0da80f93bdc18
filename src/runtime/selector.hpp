#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <winnow/device_info.hpp>

namespace winnow::runtime {

/// One item of a selector's comma list.
struct Term {
    std::string pattern;  // In lower case; empty for any device.
    bool by_rank = false;
    bool is_last_resort = false;  // It also takes an emulator or simulator that it does not name.
};

/// The terms to try in turn: each item, and then each again as a last resort. Never empty.
std::vector<Term> parse_selector(std::string_view selector);

/// False if no device of `backend` can match, so that its drivers need not be loaded.
bool may_match(const Term& term, std::string_view backend);

/// The best of `devices` that matches, or with `@rank` the one for `local_rank` among the matches of the best type.
/// Any hardware is better than an emulator. Devices that are equally good keep their order, in which CUDA's come
/// first.
std::optional<std::size_t> choose(const Term& term, std::span<const DeviceInfo* const> devices, unsigned local_rank);

std::string_view name_of(DeviceType type);

}  // namespace winnow::runtime
