// libFuzzer target: any bytes as a build log. The last byte chooses the options.

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "tests/log/promises.hpp"

namespace {

/// Gives positions each owner in turn, and a line that their columns may well miss.
class ShiftingSource : public winnow::log::SourceView {
public:
    winnow::log::Located locate(winnow::Position& position, bool /*unnamed*/,
                                std::string_view /*quoted*/) const override {
        return {static_cast<winnow::log::Owner>(position.line % 3),
                position.line % 2 == 0 ? std::optional{"\tint größe;"} : std::nullopt};
    }
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size == 0) {
        return 0;
    }
    const unsigned choice = data[size - 1];
    const ShiftingSource source;
    const std::string promise = winnow::test::broken_promise(
        std::string(data, data + size - 1), {},
        {.succeeded = (choice & 1U) != 0 ? std::optional{(choice & 2U) != 0} : std::nullopt,
         .warnings_as_errors = (choice & 4U) != 0,
         .source = (choice & 8U) != 0 ? &source : nullptr,
         .is_from_driver = (choice & 16U) != 0});
    if (!promise.empty()) {
        std::fprintf(stderr, "not so that %s\n", promise.c_str());
        std::abort();
    }
    return 0;
}
