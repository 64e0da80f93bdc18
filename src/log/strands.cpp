#include "log/strands.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "log/text.hpp"

namespace winnow::log {
namespace {

/// One word or number of the prefix, over all the lines.
class Field {
public:
    explicit Field(std::string_view first) : last_{first}, is_rank_order_{first == "0"} {}

    void note(std::string_view word) {
        if (word == last_) {
            repeats_ = true;
            return;
        }
        const auto before = number_in(last_);
        const auto now = number_in(word);
        varies_ = true;
        rises_ &= before && now && *before < *now;
        is_rank_order_ &= rises_ && *now == *before + 1;
        last_ = word;
    }

    /// A number that only rises is a clock or a line counter, unless it is ranks from 0 on, each with its whole log.
    [[nodiscard]] bool names_writer() const { return varies_ && (!rises_ || (is_rank_order_ && repeats_)); }

private:
    static std::optional<std::uint64_t> number_in(std::string_view word) {
        std::uint64_t number = 0;
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
        return error == std::errc{} && end == word.data() + word.size() ? std::optional{number} : std::nullopt;
    }

    std::string last_;
    bool is_rank_order_;
    bool varies_ = false;
    bool repeats_ = false;
    bool rises_ = true;
};

/// Calls `visit(index, word)` for each word and number of a line's prefix. `rest` is the line without it.
void for_each_word(std::string_view line, std::string_view rest, const auto& visit) {
    constexpr std::size_t longest_prefix = 1024;
    const auto is_in_word = [](char c) { return is_digit(c) || is_letter(c); };
    const std::string label =
        without_times_and_levels(trim_left(line.substr(0, line.size() - rest.size())).substr(0, longest_prefix));
    std::size_t index = 0;
    for (auto at = label.begin(); (at = std::find_if(at, label.end(), is_in_word)) != label.end();) {
        const auto start = std::exchange(at, std::find_if_not(at, label.end(), is_in_word));
        visit(index++, std::string_view{start, at});
    }
}

std::vector<Field> fields_of(std::string_view text, const Prefix& prefix) {
    std::vector<Field> fields;
    for (LineCursor at{text}; !at.at_end(); at.advance()) {
        for_each_word(at.line(), prefix.strip(at.line()), [&](std::size_t index, std::string_view word) {
            if (index == fields.size()) {
                fields.emplace_back(word);
            } else {
                fields[index].note(word);
            }
        });
    }
    return fields;
}

void strip_in_place(std::string& text, const Prefix& prefix) {
    std::size_t size = 0;
    for (LineCursor at{text}; !at.at_end(); at.advance()) {
        const std::string_view rest = prefix.strip(at.line());
        std::memmove(text.data() + size, rest.data(), rest.size());
        size += rest.size();
        if (size < text.size()) {
            text[size++] = '\n';
        }
    }
    text.resize(size);
}

}  // namespace

std::vector<Strand> split_into_strands(std::string text, const Prefix& prefix) {
    std::vector<Strand> strands;
    const std::vector<Field> fields = prefix.empty() ? std::vector<Field>{} : fields_of(text, prefix);
    if (std::ranges::none_of(fields, &Field::names_writer)) {
        if (!prefix.empty()) {
            strip_in_place(text, prefix);
        }
        strands.push_back({std::move(text)});
        return strands;
    }

    std::unordered_map<std::string, std::size_t> by_writer;
    std::size_t current = 0;
    LineCursor at{text};
    // An empty line with no prefix may be anyone's. Any other line with none goes on from the one before.
    for (at.skip_blank_lines(); !at.at_end(); at.advance(), at.skip_blank_lines()) {
        const std::string_view rest = prefix.strip(at.line());
        std::string writer;
        for_each_word(at.line(), rest, [&](std::size_t index, std::string_view word) {
            if (fields[index].names_writer()) {
                writer.append(word) += ' ';
            }
        });
        if (const auto known = by_writer.find(writer); known != by_writer.end() && !writer.empty()) {
            current = known->second;
        } else if (strands.empty() || (!writer.empty() && strands.size() < max_strands)) {
            current = by_writer[writer] = strands.size();
            strands.emplace_back();
        } else if (!writer.empty()) {
            current = strands.size() - 1;
        }
        strands[current].text.append(rest) += '\n';
        strands[current].numbers.push_back(static_cast<std::uint32_t>(at.number()));
    }
    return strands;
}

}  // namespace winnow::log
