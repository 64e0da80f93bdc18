#include <winnow/log.hpp>

#include <algorithm>

#include "log/render.hpp"

namespace winnow {

struct Log::State {
    std::string raw;
    std::vector<Entry> entries;
};

Log::Log(std::string raw, std::vector<Entry> entries)
    : state_{std::make_shared<const State>(State{std::move(raw), std::move(entries)})} {}

const Log::State& Log::state() const {
    static const State* const empty = new State;  // Never destroyed: a log may outlive main.
    return state_ ? *state_ : *empty;
}

const std::vector<Entry>& Log::entries() const& {
    return state().entries;
}

const std::string& Log::raw() const& {
    return state().raw;
}

bool Log::has_errors() const {
    return std::ranges::count(entries(), Kind::error, &Entry::kind) != 0;
}

std::string Log::text(Show show) const {
    return log::render(entries(), show, false);
}

}  // namespace winnow
