// Runs the kernels in kernels/ on every device, and compares what they record.
//
// To compare devices that are in different machines, name a folder in WINNOW_TEST_RECORDS and take it along. Each run
// adds its devices' records to the folder and is compared with those already there.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <limits>
#include <map>
#include <random>
#include <set>
#include <sstream>

#include <fmt/core.h>
#include <boost/test/unit_test.hpp>
#include <winnow/winnow.hpp>

#include "opencl_c/suite.hpp"
#include "support/devices.hpp"

namespace winnow::test {
namespace {

// As harness.h has them.
constexpr std::size_t items = 64;
constexpr std::size_t inputs_per_item = 16;
constexpr std::size_t max_records = 2048;
constexpr std::uint16_t float_type = 36;
constexpr std::uint16_t double_type = 40;

struct Record {
    std::uint64_t bits;
    std::uint16_t line;  // 0 past a work-item's last record.
    std::uint16_t type;
    std::int32_t ulps;
};

using Records = std::vector<Record>;
using RecordsByVendor = std::map<std::string, Records>;

std::vector<std::uint64_t> integer_inputs() {
    constexpr std::uint64_t top = std::uint64_t{1} << 63;
    constexpr std::uint64_t edges[] = {0, 1, ~std::uint64_t{0}, top, top - 1, top + 1, top >> 7, top >> 15, top >> 31};
    std::mt19937_64 random{1};
    std::vector<std::uint64_t> values(items * inputs_per_item);
    for (std::uint64_t& value : values) {
        const std::uint64_t choice = random() % 24;
        const std::uint64_t bits = random();
        value = choice < std::size(edges) ? edges[choice] : choice < 14 ? bits >> (bits % 64) : bits;
    }
    return values;
}

template <class T>
std::vector<T> real_inputs() {
    using Limits = std::numeric_limits<T>;
    const T edges[] = {0,
                       1,
                       0.5,
                       1.5,
                       2.5,
                       127.5,
                       255.5,
                       65520,
                       0x1p31,
                       0x1p32,
                       0x1p63,
                       0x1p64,
                       0x1p-25,
                       Limits::min(),
                       Limits::max(),
                       Limits::infinity(),
                       Limits::quiet_NaN()};
    std::mt19937_64 random{2};
    std::vector<T> values(items * inputs_per_item);
    for (std::size_t i = 0; i < values.size(); ++i) {
        // Every edge case is some work-item's first input, with each sign.
        const bool is_first = i % inputs_per_item == 0;
        const std::size_t choice = is_first ? i / inputs_per_item / 2 : random() % (3 * std::size(edges));
        const bool is_negative = (is_first ? i / inputs_per_item : random()) % 2 != 0;
        const auto fraction = static_cast<T>(random() >> 11);
        const T size =
            choice < std::size(edges) ? edges[choice] : std::ldexp(fraction, static_cast<int>(random() % 12) - 57);
        values[i] = is_negative ? -size : size;
    }
    return values;
}

/// The records of all work-items, each item's followed by one empty record.
Records run(const Device& device, const Kernel& kernel) {
    const Queue queue{device};
    const Buffer<Record> records = queue.upload(Records(items * max_records));
    queue.launch(kernel, {.global = items, .local = 16}, records, queue.upload(integer_inputs()),
                 queue.upload(real_inputs<float>()), queue.upload(real_inputs<double>()),
                 queue.upload(std::vector<int>(items * inputs_per_item)));
    Records result = queue.download(records);
    BOOST_TEST_REQUIRE(result.front().line != 0);
    BOOST_TEST_REQUIRE(result.back().line == 0, "the kernel makes more than MAX_RECORDS records");
    const auto are_empty = [](const Record& a, const Record& b) { return a.line == 0 && b.line == 0; };
    result.erase(std::unique(result.begin(), result.end(), are_empty), result.end());
    return result;
}

double real_value(const Record& record) {
    return record.type == float_type ? std::bit_cast<float>(static_cast<std::uint32_t>(record.bits))
                                     : std::bit_cast<double>(record.bits);
}

bool is_real(const Record& record) {
    return record.type == float_type || record.type == double_type;
}

bool agree(const Record& a, const Record& b) {
    if (a.line != b.line || a.type != b.type) {
        return false;
    }
    if (is_real(a) && (std::isnan(real_value(a)) || std::isnan(real_value(b)))) {
        return std::isnan(real_value(a)) && std::isnan(real_value(b));
    }
    if (!is_real(a) || a.ulps == 0) {
        return a.bits == b.bits;
    }
    // Neighbouring reals have neighbouring bits, and each device may err in its own direction.
    const std::uint64_t sign = std::uint64_t{1} << (a.type == float_type ? 31 : 63);
    const auto [low, high] = std::minmax({a.bits & ~sign, b.bits & ~sign});
    return (((a.bits ^ b.bits) & sign) == 0 ? high - low : high + low) <= 2 * static_cast<std::uint64_t>(a.ulps);
}

std::string show(const Record& record) {
    return is_real(record) ? fmt::format("{} (type {})", real_value(record), record.type)
                           : fmt::format("{:#x} (type {})", record.bits, record.type);
}

/// A file of the suite.
class Suite {
public:
    explicit Suite(std::string name) : name_{std::move(name)} {
        for (const auto& [file, text] : suite_files()) {
            text_ = file == name_ ? text : text_;
        }
        std::istringstream stream{text_};
        while (std::getline(stream, lines_.emplace_back())) {
        }
    }

    [[nodiscard]] Source source() const {
        return Source::opencl(text_, name_).with_headers({{"harness.h", std::string{suite_files().front().second}}});
    }

    /// Reports the first fault on each line.
    void compare(const RecordsByVendor& all) const {
        const Records& first = all.begin()->second;
        for (const auto& [vendor, records] : all) {
            BOOST_TEST_REQUIRE(records.size() == first.size(), name_ << ": " << vendor << " records more or less");
        }
        std::set<int> reported;
        std::size_t item = 0;
        for (std::size_t i = 0; i < first.size(); ++i) {
            const int line = first[i].line;
            item += line == 0 ? 1 : 0;
            if (line != 0 && !holds(all, i) && reported.insert(line).second) {
                std::string values;
                for (const auto& [vendor, records] : all) {
                    values += fmt::format("\n  {}: {}", vendor, show(records[i]));
                }
                BOOST_ERROR(fmt::format("{}:{}: in work-item {}:{}", name_, line, item, values));
            }
        }
    }

private:
    [[nodiscard]] bool holds(const RecordsByVendor& all, std::size_t index) const {
        const Record* expected = nullptr;
        for (const auto& [vendor, records] : all) {
            const Record& record = records[index];
            const std::string& line = lines_.at(record.line - 1U);
            if (line.find(" " + vendor + " ", line.find("Wrong on")) != std::string::npos) {
                continue;
            }
            expected = expected != nullptr ? expected : &record;
            if (record.ulps < 0 ? record.bits != 1 : !agree(record, *expected)) {
                return false;
            }
        }
        return true;
    }

    std::string name_;
    std::string text_;
    std::vector<std::string> lines_;
};

void exchange_with_folder(const std::filesystem::path& folder, RecordsByVendor& all) {
    std::filesystem::create_directories(folder);
    for (const auto& [vendor, records] : all) {
        std::ofstream{folder / vendor, std::ios::binary}.write(reinterpret_cast<const char*>(records.data()),
                                                               std::ssize(records) * std::streamsize{sizeof(Record)});
    }
    for (const auto& file : std::filesystem::directory_iterator{folder}) {
        Records& records = all[file.path().filename()];
        records.resize(file.file_size() / sizeof(Record));
        std::ifstream{file.path(), std::ios::binary}.read(reinterpret_cast<char*>(records.data()),
                                                          std::ssize(records) * std::streamsize{sizeof(Record)});
    }
}

void check_file(const std::string& name) {
    const Suite suite{name};
    std::map<std::string, RecordsByVendor> by_kernel;
    for (const Device& device : devices()) {
        run_on(device.info().vendor, [&] {
            if (!device.info().fp64) {
                skip("it has no double");
            }
            const Program program = device.build(suite.source());
            BOOST_TEST(!program.kernel_names().empty());
            for (const std::string& kernel : program.kernel_names()) {
                by_kernel[kernel][device.info().vendor] = run(device, program.kernel(kernel));
            }
        });
    }
    for (auto& [kernel, all] : by_kernel) {
        if (const char* folder = std::getenv("WINNOW_TEST_RECORDS")) {
            exchange_with_folder(std::filesystem::path{folder} / kernel, all);
        }
        suite.compare(all);
    }
}

BOOST_AUTO_TEST_SUITE(differential, *needs_device())

BOOST_AUTO_TEST_CASE(conversions) {
    check_file("conversions.cl");
}

BOOST_AUTO_TEST_CASE(integers) {
    check_file("integers.cl");
}

BOOST_AUTO_TEST_CASE(language) {
    check_file("language.cl");
}

BOOST_AUTO_TEST_CASE(math) {
    check_file("math.cl");
}

BOOST_AUTO_TEST_CASE(memory) {
    check_file("memory.cl");
}

BOOST_AUTO_TEST_CASE(vectors) {
    check_file("vectors.cl");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace winnow::test
