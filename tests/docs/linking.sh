#!/usr/bin/env bash
# The manual's ways to install and link winnow build its first program. Usage: linking.sh BUILD_FOLDER

# shellcheck source=tests/docs/manual.sh
source "$(dirname "$0")/manual.sh"

# A shell splits what pkg-config prints, so this home has no space in its name.
home=$(mktemp --directory)
trap 'rm -rf "$scratch" "$home"' EXIT
ln -s "$build" build
HOME=$home run_line 3 install.building-by-hand.sh >/dev/null
library=$(dirname "$(find "$home/.local" -name libwinnow.so)")

echo "Without CMake"
cp "$manual/readme.a-program.cpp" app.cpp
PKG_CONFIG_PATH=$library/pkgconfig run_line 1 install.linking.sh
expect_same "$(sed -n 's|.*std::cout.*// ||p' app.cpp)" "$(LD_LIBRARY_PATH=$library ./a.out 2>&1)"

echo "With CMake, and an embedded kernel"
cp -r "$sources/examples/embedded/kernels" .
cat - "$manual/install.linking.cmake" "$manual/install.embedding-kernels.cmake" > CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.25)
project(app LANGUAGES CXX)
add_executable(app app.cpp)
END
cat > app.cpp <<END
#include <winnow/winnow.hpp>
const winnow::Device device = winnow::Device::select();
$(cat "$manual/install.embedding-kernels.cpp")
int main() { return weather.kernel_names() == std::vector<std::string>{"to_fahrenheit"} ? 0 : 1; }
END
cmake -S . -B app -DCMAKE_PREFIX_PATH="$home/.local"
expect_lines 1 'Checking kernels::weather' "$(cmake --build app)"
app/app
