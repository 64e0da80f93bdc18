#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace winnow::os {

/// A shared library opened at run time. It is never closed: drivers keep threads and exit handlers.
class Library {
public:
    /// Opens the first of `names` that loads. Throws an Error with the dynamic loader's reasons if none does.
    explicit Library(std::span<const std::string> names);
    explicit Library(const std::string& name) : Library{std::span{&name, 1}} {}

    /// All that the process has loaded or preloaded into its global scope.
    static Library process();

    /// The address of `symbol`, or null.
    [[nodiscard]] void* find(const char* symbol) const;

    /// Throws an Error if the library lacks `symbol`.
    template <class Function>
    void bind(Function*& function, const char* symbol) const {
        function = reinterpret_cast<Function*>(require(symbol));
    }

    /// The file that was loaded, with links resolved.
    [[nodiscard]] std::filesystem::path path() const;

private:
    Library() = default;
    [[nodiscard]] void* require(const char* symbol) const;

    void* handle_ = nullptr;
};

/// The file of the loaded library that holds `address`, or an empty path.
std::filesystem::path library_with(const void* address);

/// The file of each shared library in this process.
std::vector<std::filesystem::path> loaded_libraries();

}  // namespace winnow::os
