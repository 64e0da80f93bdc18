#include <winnow/filter.h>

#include <algorithm>
#include <array>
#include <mutex>

#include <winnow/detail/foreign.hpp>

struct winnow_options {
    winnow::FilterOptions value;
};

struct winnow_log {
    explicit winnow_log(winnow::Log log) : value{std::move(log)} {}

    winnow::Log value;
    mutable std::mutex mutex;
    mutable std::array<std::optional<std::string>, WINNOW_SHOW_ALL + 1>
        texts;  // Each is rendered when first asked for.
};

namespace {

using winnow::Entry;
using winnow::FilterOptions;

static_assert(WINNOW_KIND_NOISE == static_cast<int>(winnow::Kind::noise));
static_assert(WINNOW_SHOW_ALL == static_cast<int>(winnow::Show::all));

/// An array, so that running out of memory can be reported too.
thread_local std::array<char, 4096> last_error;

/// What `body` returns, or `failure` if it throws.
template <class Result>
Result guarded(Result failure, const auto& body) noexcept {
    try {
        return body();
    } catch (const std::exception& error) {
        last_error[std::string_view{error.what()}.copy(last_error.data(), last_error.size() - 1)] = '\0';
        return failure;
    }
}

int change(winnow_options* options, const auto& edit) {
    return guarded(-1, [&] {
        if (options == nullptr) {
            throw winnow::Error{"the options are null"};
        }
        edit(options->value);
        return 0;
    });
}

winnow_log* make_log(const winnow_options* options, const auto& filter) {
    return guarded<winnow_log*>(
        nullptr, [&] { return new winnow_log{options != nullptr ? filter(options->value) : filter(FilterOptions{})}; });
}

const char* or_empty(const char* text) {
    return text != nullptr ? text : "";
}

/// A winnow_entry is an Entry under another name.
const Entry& entry_of(const winnow_entry* entry) {
    static const Entry& none = *new Entry;
    return entry != nullptr ? *reinterpret_cast<const Entry*>(entry) : none;
}

}  // namespace

const char* winnow_last_error() {
    return last_error.data();
}

winnow_options* winnow_options_create() {
    return guarded<winnow_options*>(nullptr, [] { return new winnow_options; });
}

void winnow_options_destroy(winnow_options* options) {
    delete options;
}

int winnow_options_set_vendor(winnow_options* options, const char* vendor, const char* driver_version) {
    return change(options, [&](FilterOptions& value) {
        value.vendor = or_empty(vendor);
        value.driver_version = or_empty(driver_version);
    });
}

int winnow_options_set_succeeded(winnow_options* options, int succeeded) {
    return change(options, [&](FilterOptions& value) { value.succeeded = succeeded != 0; });
}

int winnow_options_set_source(winnow_options* options, const char* text, const char* name) {
    return change(options, [&](FilterOptions& value) {
        value.source = or_empty(text);
        value.source_name = or_empty(name);
    });
}

int winnow_options_set_warnings_as_errors(winnow_options* options, int on) {
    return change(options, [&](FilterOptions& value) { value.warnings_as_errors = on != 0; });
}

int winnow_options_add_rule_file(winnow_options* options, const char* path) {
    return change(options,
                  [&](FilterOptions& value) { value.rules.push_back(winnow::Rules::from_file(or_empty(path))); });
}

int winnow_options_add_rule_text(winnow_options* options, const char* toml) {
    return change(options,
                  [&](FilterOptions& value) { value.rules.push_back(winnow::Rules::from_text(or_empty(toml))); });
}

winnow_log* winnow_filter_log(const char* text, size_t size, const winnow_options* options) {
    return make_log(options, [&](const FilterOptions& value) {
        if (text == nullptr && size != 0) {
            throw winnow::Error{"the text is null, and its size is not 0"};
        }
        return winnow::filter_log({text, size}, value);
    });
}

winnow_log* winnow_opencl_build_log(_cl_program* program, _cl_device_id* device, const winnow_options* options) {
    return make_log(
        options, [&](const FilterOptions& value) { return winnow::detail::opencl_build_log(program, device, value); });
}

void winnow_log_destroy(winnow_log* log) {
    delete log;
}

int winnow_log_has_errors(const winnow_log* log) {
    return log != nullptr && log->value.has_errors() ? 1 : 0;
}

const char* winnow_log_text(const winnow_log* log, winnow_show show) {
    return log == nullptr ? "" : guarded<const char*>(nullptr, [&] {
        const auto level = static_cast<std::size_t>(show);
        if (level >= log->texts.size()) {
            throw winnow::Error{std::to_string(level) + " is none of the WINNOW_SHOW_ levels"};
        }
        const std::lock_guard lock{log->mutex};
        std::optional<std::string>& text = log->texts[level];
        return (text ? *text : text.emplace(log->value.text(static_cast<winnow::Show>(level)))).c_str();
    });
}

const char* winnow_log_raw(const winnow_log* log) {
    return log != nullptr ? log->value.raw().c_str() : "";
}

const winnow_entry* winnow_log_entry(const winnow_log* log, size_t index) {
    const bool exists = log != nullptr && index < log->value.entries().size();
    return exists ? reinterpret_cast<const winnow_entry*>(&log->value.entries()[index]) : nullptr;
}

winnow_kind winnow_entry_kind(const winnow_entry* entry) {
    return static_cast<winnow_kind>(entry_of(entry).kind);
}

const char* winnow_entry_message(const winnow_entry* entry) {
    return entry_of(entry).message.c_str();
}

const char* winnow_entry_file(const winnow_entry* entry) {
    return entry_of(entry).file.c_str();
}

unsigned winnow_entry_line(const winnow_entry* entry) {
    return entry_of(entry).line;
}

unsigned winnow_entry_column(const winnow_entry* entry) {
    return entry_of(entry).column;
}

const char* winnow_entry_excerpt(const winnow_entry* entry) {
    return entry_of(entry).excerpt.c_str();
}

const char* winnow_entry_check(const winnow_entry* entry) {
    return entry_of(entry).check.c_str();
}

const char* winnow_entry_fact(const winnow_entry* entry, const char* name) {
    const auto& facts = entry_of(entry).facts;
    const auto found = std::ranges::find(facts, or_empty(name), &std::pair<std::string, std::string>::first);
    return found != facts.end() ? found->second.c_str() : "";
}
