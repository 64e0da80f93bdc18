#pragma once

// NVRTC tells the mangled name of any variable that it is asked for. So a variable template that is instantiated with a
// description of a kernel's parameters makes it tell their types and sizes, at no cost to the compile.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backends/compilation.hpp"

namespace winnow::backend::cuda {

/// The templates, to go before the source and its macros.
std::string_view probe_text();

/// The name expression for the type of a pointer to a kernel.
std::string probe_expression(std::string_view pointer_type);

/// The parameters, without their names, from the symbol that such an expression is lowered to.
std::optional<std::vector<Parameter>> read_probe(const std::string& symbol);

/// A parameter as far as the name of its type tells: "float const*".
Parameter parameter_of_type(std::string_view type);

}  // namespace winnow::backend::cuda
