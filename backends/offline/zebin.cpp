#include "backends/offline/zebin.hpp"

#include <elf.h>

#include <cstring>
#include <sstream>

#include <winnow/error.hpp>

namespace winnow::backend::offline {
namespace {

std::string_view part_of(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
    if (offset > bytes.size() || size > bytes.size() - offset) {
        throw Error{"ocloc gave a binary that winnow cannot read"};
    }
    return bytes.substr(offset, size);
}

template <class Record>
Record record_at(std::string_view table, std::uint64_t index) {
    Record record;
    std::memcpy(&record, part_of(table, index * sizeof record, sizeof record).data(), sizeof record);
    return record;
}

std::string_view name_at(std::string_view names, std::uint64_t offset) {
    return part_of(names, offset, names.find('\0', offset) - offset);
}

class Elf {
public:
    explicit Elf(std::string_view bytes) : bytes_{bytes}, header_{record_at<Elf64_Ehdr>(bytes, 0)} {}

    [[nodiscard]] unsigned section_count() const { return header_.e_shnum; }
    [[nodiscard]] Elf64_Shdr section(unsigned index) const {
        return record_at<Elf64_Shdr>(part_of(bytes_, header_.e_shoff, section_count() * sizeof(Elf64_Shdr)), index);
    }
    [[nodiscard]] std::string_view contents(const Elf64_Shdr& section) const {
        return part_of(bytes_, section.sh_offset, section.sh_size);
    }
    [[nodiscard]] std::string_view name(const Elf64_Shdr& of) const {
        return name_at(contents(section(header_.e_shstrndx)), of.sh_name);
    }

private:
    std::string_view bytes_;
    Elf64_Ehdr header_;
};

bool is_the_drivers(std::string_view symbol) {
    return symbol.starts_with("__INTEL_") || symbol.starts_with("INTEL_PATCH_") || symbol == "__SubDeviceID";
}

std::vector<std::string> undefined_symbols(std::string_view table, std::string_view names) {
    std::vector<std::string> undefined;
    for (std::size_t i = 0; i < table.size() / sizeof(Elf64_Sym); ++i) {
        const auto symbol = record_at<Elf64_Sym>(table, i);
        const std::string_view name = name_at(names, symbol.st_name);
        if (symbol.st_shndx == SHN_UNDEF && !name.empty() && !is_the_drivers(name)) {
            undefined.emplace_back(name);
        }
    }
    return undefined;
}

/// Each kernel is a `- name: k`, and further on has `slm_size: 1024` if it declares local memory.
std::vector<Needs::LocalMemory> local_memory(std::string_view yaml) {
    std::vector<Needs::LocalMemory> found;
    std::istringstream words{std::string{yaml}};
    std::string kernel;
    for (std::string word; words >> word;) {
        if (std::uint64_t bytes = 0; word == "name:") {
            words >> kernel;
        } else if (word == "slm_size:" && words >> bytes) {
            found.push_back({kernel, bytes});
        }
    }
    return found;
}

}  // namespace

Needs read_zebin(std::string_view bytes) {
    const std::size_t start = bytes.find(ELFMAG);
    const Elf elf{part_of(bytes, start, bytes.size() - start)};
    Needs needs;
    for (unsigned i = 0; i < elf.section_count(); ++i) {
        if (const Elf64_Shdr section = elf.section(i); section.sh_type == SHT_SYMTAB) {
            needs.symbols = undefined_symbols(elf.contents(section), elf.contents(elf.section(section.sh_link)));
        } else if (elf.name(section) == ".ze_info") {
            needs.local_memory = local_memory(elf.contents(section));
        }
    }
    return needs;
}

}  // namespace winnow::backend::offline
