// The built-in functions on CUDA against `long double`, from subnormals to extremes, within OpenCL's bounds.

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <numbers>
#include <random>

#include <fmt/core.h>

#include "support/devices.hpp"

namespace winnow::test {
namespace {

using Real = long double;
static_assert(std::numeric_limits<Real>::digits >= 64);

constexpr Real pi = std::numbers::pi_v<Real>;
constexpr Real infinity = std::numeric_limits<Real>::infinity();
constexpr Real not_a_number = std::numeric_limits<Real>::quiet_NaN();

/// As a reference, says that OpenCL allows any result.
constexpr Real unspecified = std::numeric_limits<Real>::max();

template <class T>
struct Inputs {
    T x, y, z;
    int n;
};

/// An OpenCL C expression of x, y, z and n. T is the type of the first three, and T2 to T4 are its vectors.
struct Case {
    std::string expression;
    double ulps;  // 0 for an exact or correctly rounded result.
    std::function<Real(Real x, Real y, Real z, int n)> reference;
    bool may_flush = false;  // Subnormal inputs and results may count as zero.
};

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define IS(...)                                                                                                     \
    []([[maybe_unused]] Real x, [[maybe_unused]] Real y, [[maybe_unused]] Real z, [[maybe_unused]] int n) -> Real { \
        return __VA_ARGS__;                                                                                         \
    }

/// sin(pi x + quarters pi/2), with no error from the reduction.
Real sine_of_half_turns(Real x, int quarters) {
    if (!std::isfinite(x)) {
        return not_a_number;
    }
    int quadrant = 0;
    const Real angle = pi * std::remquo(x, 0.5L, &quadrant);
    quadrant = (quadrant + quarters) & 3;
    const Real value = (quadrant % 2 == 0 ? std::sin(angle) : std::cos(angle)) * (quadrant < 2 ? 1 : -1);
    return value != 0 ? value : quarters == 0 ? std::copysign(0.0L, x) : 0;
}

Real power(Real x, Real y) {
    const bool is_indeterminate = (y == 0 && (x == 0 || x == infinity)) || (x == 1 && std::isinf(y));
    return x < 0 || std::isunordered(x, y) || is_indeterminate ? not_a_number : std::pow(std::abs(x), y);
}

Real root(Real x, int n) {
    if (n == 0 || (x < 0 && n % 2 == 0)) {
        return not_a_number;
    }
    return std::copysign(std::pow(std::abs(x), 1.0L / n), n % 2 == 0 ? 1 : x);
}

/// The sign and the low seven bits of the integer nearest to x / y.
Real quotient_bits(Real x, Real y) {
    if (std::isnan(std::remainder(x, y))) {
        return 0;
    }
    const Real low = std::fmod(std::abs(x), 128 * std::abs(y));
    const int bits = static_cast<int>(std::rint((low - std::remainder(low, y)) / std::abs(y))) % 128;
    return (x < 0) != (y < 0) ? -bits : bits;
}

Real norm(Real x, Real y, Real z) {
    return std::sqrt(x * x + y * y + z * z);
}

/// The first component of the normalized (x, y, z).
Real direction(Real x, Real y, Real z) {
    const Real size = norm(x, y, z);
    if (size == infinity) {
        return std::copysign(direction(std::isinf(x), std::isinf(y), std::isinf(z)), x);
    }
    return size == 0 ? x : x / size;
}

template <class Integer>
Real saturated(Real whole) {
    using Limits = std::numeric_limits<Integer>;
    return std::isnan(whole) ? 0 : std::clamp<Real>(whole, Limits::min(), Limits::max()) + 0;
}

using Rounding = Real (*)(Real);

/// `x` in a binary format with `digits` digits, whose normal numbers are from 2^`low` to under 2^`high`.
Real narrowed(Real x, Rounding round, int digits, int low, int high) {
    if (x == 0 || !std::isfinite(x)) {
        return x;
    }
    const int last_place = std::max(std::ilogb(x), low) + 1 - digits;
    const Real rounded = std::ldexp(round(std::ldexp(x, -last_place)), last_place);
    const Real largest = std::ldexp(1 - std::ldexp(1.0L, -digits), high);
    const bool rounds_outward = round(std::copysign(0.75L, x)) != 0;
    const Real overflowed = rounds_outward ? x * infinity : std::copysign(largest, x);
    return std::abs(rounded) <= largest ? rounded : overflowed;
}

/// `value`, where it is a zero whose sign OpenCL leaves open.
Real unless_zero(Real value) {
    return value == 0 ? unspecified : value;
}

template <class T>
std::vector<Case> real_functions() {
    constexpr bool is_float = sizeof(T) == sizeof(float);
    static constexpr Real below_one = 1 - Real{std::numeric_limits<T>::epsilon()} / 2;
    return {
        {"acos(x)", 4, IS(std::acos(x))},
        {"acosh(x)", 4, IS(std::acosh(x))},
        {"acospi(x)", 5, IS(std::acos(x) / pi)},
        {"asin(x)", 4, IS(std::asin(x))},
        {"asinh(x)", 4, IS(std::asinh(x))},
        {"asinpi(x)", 5, IS(std::asin(x) / pi)},
        {"atan(x)", 5, IS(std::atan(x))},
        {"atan2(x, y)", 6, IS(std::atan2(x, y))},
        {"atan2pi(x, y)", 6, IS(std::atan2(x, y) / pi)},
        {"atanh(x)", 5, IS(std::atanh(x))},
        {"atanpi(x)", 5, IS(std::atan(x) / pi)},
        {"cbrt(x)", 2, IS(std::cbrt(x))},
        {"cos(x)", 4, IS(std::cos(x))},
        {"cosh(x)", 4, IS(std::cosh(x))},
        {"cospi(x)", 4, IS(sine_of_half_turns(x, 1))},
        {"erf(x)", 16, IS(std::erf(x))},
        {"erfc(x)", 16, IS(std::erfc(x))},
        {"exp(x)", 3, IS(std::exp(x))},
        {"exp10(x)", 3, IS(std::pow(10.0L, x))},
        {"exp2(x)", 3, IS(std::exp2(x))},
        {"expm1(x)", 3, IS(std::expm1(x))},
        {"hypot(x, y)", 4, IS(std::hypot(x, y))},
        {"log(x)", 3, IS(std::log(x))},
        {"log10(x)", 3, IS(std::log10(x))},
        {"log1p(x)", 2, IS(std::log1p(x))},
        {"log2(x)", 3, IS(std::log2(x))},
        {"pow(x, y)", 16, IS(std::pow(std::abs(y) >= 0x1p63L ? std::abs(x) : x, y))},  // glibc errs at -inf, -2^63.
        {"pown(x, n)", 16, IS(std::pow(x, static_cast<Real>(n)))},
        {"powr(x, y)", 16, IS(power(x, y))},
        {"rootn(x, n)", 16, IS(root(x, n))},
        {"rootn((T2)(x, y), (int2)(0, n)).y", 16, IS(root(y, n))},
        {"rsqrt(x)", 2, IS(1 / std::sqrt(x))},
        {"sin(x)", 4, IS(std::sin(x))},
        {"sincos(x, &real)", 4, IS(std::sin(x))},
        {"(sincos(x, &real), real)", 4, IS(std::cos(x))},
        {"sinh(x)", 4, IS(std::sinh(x))},
        {"sinpi(x)", 4, IS(sine_of_half_turns(x, 0))},
        {"sqrt(x)", is_float ? 3 : 0, IS(std::sqrt(static_cast<T>(x)))},
        {"tan(x)", 5, IS(std::tan(x))},
        {"tanh(x)", 5, IS(std::tanh(x))},
        {"tanpi(x)", 6, IS(sine_of_half_turns(x, 0) / sine_of_half_turns(x, 1))},
        {"tgamma(x)", 16, IS(std::tgamma(x))},
        {"x / y", is_float ? 2.5 : 0, IS(static_cast<T>(x) / static_cast<T>(y))},
        {"degrees(x)", 2, IS(x * 180 / pi)},
        {"radians(x)", 2, IS(x * pi / 180)},

        {"ceil(x)", 0, IS(std::ceil(x))},
        {"floor(x)", 0, IS(std::floor(x))},
        {"rint(x)", 0, IS(std::rint(x))},
        {"round(x)", 0, IS(std::round(x))},
        {"trunc(x)", 0, IS(std::trunc(x))},
        {"fdim(x, y)", 0, IS(std::fdim(static_cast<T>(x), static_cast<T>(y)))},
        {"fma(x, y, z)", 0, IS(std::fma(static_cast<T>(x), static_cast<T>(y), static_cast<T>(z)))},
        {"fmod(x, y)", 0, IS(std::fmod(x, y))},
        {"fract(x, &real)", 0,
         IS(std::isinf(x) || x == 0 ? std::copysign(0.0L, x)
                                    : std::min<Real>(static_cast<T>(x) - std::floor(static_cast<T>(x)), below_one))},
        {"(fract(x, &real), real)", 0, IS(std::floor(x))},
        {"frexp(x, &whole)", 0, IS(std::frexp(x, &n))},
        {"(frexp(x, &whole), whole)", 0, IS(std::isfinite(x) && x != 0 ? std::ilogb(x) + 1 : 0)},
        {"ilogb(x)", 0,
         IS(x == 0             ? INT_MIN
            : std::isfinite(x) ? std::ilogb(x)
                               : INT_MAX)},
        {"ldexp(x, n)", 0, IS(std::ldexp(x, n))},
        {"(lgamma_r(x, &whole), whole)", 0,
         IS(!std::isfinite(x)    ? unspecified
            : x > 0              ? 1
            : x == std::floor(x) ? 0
                                 : std::copysign(1.0L, sine_of_half_turns(x, 0)))},
        {"logb(x)", 0, IS(std::logb(x))},
        {"maxmag(x, y)", 0,
         IS(unless_zero(std::abs(x) > std::abs(y)   ? x
                        : std::abs(y) > std::abs(x) ? y
                                                    : std::fmax(x, y)))},
        {"minmag(x, y)", 0,
         IS(unless_zero(std::abs(x) < std::abs(y)   ? x
                        : std::abs(y) < std::abs(x) ? y
                                                    : std::fmin(x, y)))},
        {"modf(x, &real)", 0, IS(std::modf(x, &y))},
        {"(modf(x, &real), real)", 0, IS(std::trunc(x))},
        {"nextafter(x, y)", 0, IS(std::nextafter(static_cast<T>(x), static_cast<T>(y)))},
        {"remainder(x, y)", 0, IS(std::remainder(x, y))},
        {"remquo(x, y, &whole)", 0, IS(std::remainder(x, y))},
        {"(remquo(x, y, &whole), whole % 128)", 0, IS(quotient_bits(x, y))},
        {"clamp(x, -fabs(y), fabs(y))", 0,
         IS(std::isnan(y) ? unspecified : unless_zero(std::fmin(std::fmax(x, -std::abs(y)), std::abs(y))))},
        {"sign(x)", 0,
         IS(std::isnan(x) ? 0
            : x == 0      ? x
                          : std::copysign(1.0L, x))},
        {"step(x, y)", 0, IS(y < x ? 0 : 1)},
        {"isfinite(x)", 0, IS(std::isfinite(x))},
        {"isinf(x)", 0, IS(std::isinf(x))},
        {"isnormal(x)", 0, IS(std::isnormal(static_cast<T>(x)))},
        {"islessgreater(x, y)", 0, IS(std::islessgreater(x, y))},
        {"signbit(x)", 0, IS(std::signbit(x))},

        // OpenCL bounds the absolute errors of the first four, so here their terms do not cancel.
        {"dot((T2)(x, y), (T2)(x, y))", 3, IS(x * x + y * y)},
        {"cross((T3)(0, x, -y), (T3)(0, y, x)).x", 3, IS(x * x + y * y)},
        {"mix(x / 2, x, (T)0.25f)", 2, IS(std::isfinite(x) ? unless_zero(x * 0.625L) : unspecified)},
        {"smoothstep((T)0, fabs(y), x) + 1", 84,
         IS(std::isfinite(x) && std::isfinite(y) && y != 0 ? z = std::clamp(x / std::abs(y), 0.0L, 1.0L),
            z * z * (3 - 2 * z) + 1                        : unspecified)},
        {"length((T3)(x, y, z))", is_float ? 4.25 : 8.5, IS(norm(x, y, z))},
        {"length((T4)(x))", is_float ? 4.75 : 9.5, IS(2 * std::abs(x))},
        {"distance((T2)(x, z), (T2)(y, 0))", is_float ? 6.5 : 9.5, IS(norm(x - y, z, 0))},
        {"normalize((T3)(x, y, z)).x", is_float ? 5 : 7.5, IS(direction(x, y, z))},
        {"normalize(x)", 0, IS(direction(x, 0, 0))},
    };
}

std::vector<Case> half_precision_functions() {
    std::vector<Case> cases{
        {"half_cos(x)", 0, IS(std::cos(x))},
        {"half_divide(x, y)", 0, IS(x / y)},
        {"half_exp(x)", 0, IS(std::exp(x))},
        {"half_exp10(x)", 0, IS(std::pow(10.0L, x))},
        {"half_exp2(x)", 0, IS(std::exp2(x))},
        {"half_log(x)", 0, IS(std::log(x))},
        {"half_log10(x)", 0, IS(std::log10(x))},
        {"half_log2(x)", 0, IS(std::log2(x))},
        {"half_powr(x, y)", 0, IS(power(x, y))},
        {"half_recip(x)", 0, IS(1 / x)},
        {"half_rsqrt(x)", 0, IS(1 / std::sqrt(x))},
        {"half_sin(x)", 0, IS(std::sin(x))},
        {"half_sqrt(x)", 0, IS(std::sqrt(x))},
        {"half_tan(x)", 0, IS(std::tan(x))},
        {"fast_length((T2)(x, y))", 0,
         IS(std::isnormal(static_cast<float>(x * x + y * y)) ? norm(x, y, 0) : unspecified)},
        {"fast_normalize((T2)(x, y)).x", 0,
         IS(std::isnormal(static_cast<float>(x * x + y * y)) ? direction(x, y, 0) : unspecified)},
    };
    for (Case& test : cases) {
        test.ulps = 8192;
        test.may_flush = true;
    }
    return cases;
}

std::vector<Case> conversions() {
    const std::pair<const char*, Rounding> modes[] = {
        {"rte", ::rintl}, {"rtz", ::truncl}, {"rtp", ::ceill}, {"rtn", ::floorl}};
    std::vector<Case> cases;
    for (const auto& [mode, round] : modes) {
        const auto add = [&, mode = mode, round = round](std::string_view expression, auto reference) {
            cases.push_back({fmt::format(fmt::runtime(expression), mode), 0,
                             [=](Real x, Real, Real, int n) { return reference(x, n, round); }});
        };
        add("convert_uchar_sat_{}(x)", [](Real x, int, Rounding to) { return saturated<std::uint8_t>(to(x)); });
        add("convert_short_sat_{}(x)", [](Real x, int, Rounding to) { return saturated<std::int16_t>(to(x)); });
        add("convert_int_sat_{}(x)", [](Real x, int, Rounding to) { return saturated<std::int32_t>(to(x)); });
        add("convert_uint_sat_{}(x)", [](Real x, int, Rounding to) { return saturated<std::uint32_t>(to(x)); });
        add("convert_long_sat_{}(x)", [](Real x, int, Rounding to) { return saturated<std::int64_t>(to(x)); });
        add("convert_ulong_sat_{}(x)", [](Real x, int, Rounding to) { return saturated<std::uint64_t>(to(x)); });
        add("convert_float_{}(x)", [](Real x, int, Rounding to) { return narrowed(x, to, 24, -126, 128); });
        add("convert_float_{}(n)", [](Real, int n, Rounding to) { return narrowed(n, to, 24, -126, 128); });
        add("(vstore_half_{}(x, 0, (half*)&bits), vload_half(0, (half*)&bits))",
            [](Real x, int, Rounding to) { return narrowed(x, to, 11, -14, 16); });
    }
    return cases;
}

/// Every pair of edge cases, and then random values of every exponent.
template <class T>
std::vector<Inputs<T>> sweep() {
    using Limits = std::numeric_limits<T>;
    constexpr int lowest_exponent = Limits::min_exponent - Limits::digits;
    constexpr int counts[] = {0, 1, 2, 3, 5, 7, 24, 127, 150, 277, 1023, 1075, 2098, (1 << 24) + 1, INT_MAX};
    std::vector<T> edges{
        0, Limits::infinity(), Limits::quiet_NaN(), Limits::max(), Limits::max() / 3, Limits::denorm_min() * 202'402};
    for (const T center : {Limits::denorm_min() * 2, Limits::min(), std::sqrt(Limits::min()), std::sqrt(Limits::max()),
                           1 / Limits::epsilon(), T{0.5}, T{1}, T{1.5}, T{2}, T{3}, T{65520}, T{0x1p31}, T{0x1p63}}) {
        edges.insert(edges.end(), {std::nextafter(center, T{0}), center, std::nextafter(center, Limits::max())});
    }
    for (std::size_t i = edges.size(); i-- != 0;) {
        edges.push_back(-edges[i]);
    }

    std::mt19937_64 random{3};
    const auto between = [&](int low, int high) {
        return low + static_cast<int>(random() % static_cast<unsigned>(high - low + 1));
    };
    const auto count = [&] {
        const int size = counts[random() % std::size(counts)];
        return random() % 2 == 0 ? size : size == INT_MAX ? INT_MIN : -size;
    };
    const auto near = [&](int exponent) {
        const T size = std::ldexp(static_cast<T>(random() | std::uint64_t{1} << 63U), exponent - 63);
        return random() % 2 == 0 ? size : -size;
    };
    std::vector<Inputs<T>> inputs;
    for (const T x : edges) {
        for (const T y : edges) {
            inputs.push_back({x, y, edges[random() % edges.size()], count()});
        }
    }
    const auto any_exponent = [&] { return between(lowest_exponent, Limits::max_exponent - 1); };
    for (int i = 0; i < 5000; ++i) {
        inputs.push_back({near(any_exponent()), near(any_exponent()), near(any_exponent()), count()});
        for (const int exponent : {any_exponent(), between(lowest_exponent, Limits::min_exponent), between(-4, 10)}) {
            inputs.push_back({near(exponent), near(exponent - between(0, 9)), near(exponent), between(-40, 40)});
        }
    }
    return inputs;
}

/// In units of the last place of a T. A zero, an infinity or a NaN must be met exactly, and so must what OpenCL
/// prescribes for an infinite argument.
template <class T>
Real ulps_off(double result, Real exact, bool must_be_exact) {
    using Limits = std::numeric_limits<T>;
    if (std::isnan(exact) || std::isnan(result)) {
        return std::isnan(exact) && std::isnan(result) ? 0 : infinity;
    }
    if (must_be_exact || exact == 0 || std::isinf(exact)) {
        const bool is_met = result == static_cast<T>(exact) || result == static_cast<double>(exact);
        return is_met && std::signbit(result) == std::signbit(exact) ? 0 : infinity;
    }
    const Real overflow = std::ldexp(1.0L, Limits::max_exponent);
    exact = std::clamp(exact, -overflow, overflow);
    const int exponent = std::clamp(std::ilogb(exact), Limits::min_exponent - 1, Limits::max_exponent - 1);
    return std::ldexp(std::abs(std::clamp<Real>(result, -overflow, overflow) - exact), Limits::digits - 1 - exponent);
}

template <class T>
Real error_at(const Case& test, const Inputs<T>& in, double result) {
    const auto flushed = [](Real value) { return std::abs(value) < std::numeric_limits<T>::min() ? value * 0 : value; };
    const Real exact = test.reference(in.x, in.y, in.z, in.n);
    if (exact == unspecified) {
        return 0;
    }
    const bool is_prescribed =
        std::isinf(in.x) && test.expression.starts_with("atan") && test.expression.find("pi") != std::string::npos;
    const Real error = ulps_off<T>(result, exact, test.ulps == 0 || is_prescribed);
    if (!test.may_flush) {
        return error;
    }
    const Real if_flushed = test.reference(flushed(in.x), flushed(in.y), in.z, in.n);
    return std::min({error, ulps_off<T>(result, if_flushed, false), ulps_off<T>(result, flushed(exact), false)});
}

template <class T>
void check(const Queue& queue, const std::vector<Case>& cases) {
    const std::string type = sizeof(T) == sizeof(float) ? "float" : "double";
    std::string text = fmt::format(R"(
typedef {0} T; typedef {0}2 T2; typedef {0}3 T3; typedef {0}4 T4;
typedef struct {{ T x, y, z; int n; }} Inputs;
kernel void sweep(global const Inputs* inputs, global double* results) {{
    const Inputs in = inputs[get_global_id(0)];
    const T x = in.x, y = in.y, z = in.z;
    const int n = in.n;
    T real; int whole; ushort bits;
    (void)y, (void)z, (void)n, (void)&real, (void)&whole, (void)&bits;
    results += get_global_id(0) * {1};
)",
                                   type, cases.size());
    for (const Case& test : cases) {
        text += fmt::format("    *results++ = {};\n", test.expression);
    }
    const std::vector<Inputs<T>> inputs = sweep<T>();
    const Buffer<double> buffer = queue.allocate<double>(inputs.size() * cases.size());
    queue.launch(queue.device().build(Source::opencl(text + "}")).kernel("sweep"), {.global = inputs.size()},
                 queue.upload(inputs), buffer);
    const std::vector<double> results = queue.download(buffer);

    for (std::size_t c = 0; c < cases.size(); ++c) {
        const auto result = [&](std::size_t i) { return results[i * cases.size() + c]; };
        std::vector<Real> errors;
        errors.reserve(inputs.size());
        for (const Inputs<T>& in : inputs) {
            errors.push_back(error_at(cases[c], in, result(errors.size())));
        }
        const auto worst = static_cast<std::size_t>(std::ranges::max_element(errors) - errors.begin());
        const auto& [x, y, z, n] = inputs[worst];
        const std::string report =
            fmt::format("{} {} is {:.2f} ulp off at x = {}, y = {}, z = {}, n = {}: {} for {}", type,
                        cases[c].expression, errors[worst], x, y, z, n, result(worst), cases[c].reference(x, y, z, n));
        BOOST_TEST_MESSAGE(report);
        BOOST_TEST(errors[worst] <= cases[c].ulps, report);
    }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(accuracy)

BACKEND_TEST(of_float, "cuda") {
    check<float>(queue, real_functions<float>());
    check<float>(queue, half_precision_functions());
    check<float>(queue, conversions());
}

BACKEND_TEST(of_double, "cuda") {
    check<double>(queue, real_functions<double>());
    check<double>(queue, conversions());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace winnow::test
