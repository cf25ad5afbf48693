// The names that an exported array cannot have, since C, C++ or a header that the export includes has them.
#pragma once

#include <knightwalk/support/errors.hpp>

#include <algorithm>
#include <array>
#include <string>

namespace knightwalk::detail {

/// The keywords of both languages, and what compilers define.
inline constexpr std::string_view language_words =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await co_return "
    "co_yield compl concept const const_cast consteval constexpr constinit continue decltype default "
    "defined delete do double dynamic_cast else enum explicit export extern false float for friend goto "
    "if inline int linux long main mutable namespace new noexcept not not_eq nullptr operator or or_eq "
    "private protected public register reinterpret_cast requires restrict return short signed sizeof "
    "static static_assert static_cast std struct switch template this thread_local throw true try typedef "
    "typeid typename typeof typeof_unqual union unix unsigned using virtual void volatile while xor "
    "xor_eq NULL";

/// What <math.h> has once for each type of float, as in log, logf and logl, by C23, POSIX or the GNU library.
inline constexpr std::string_view math_stems =
    "acos acosh acospi asin asinh asinpi atan atan2 atan2pi atanh atanpi canonicalize cbrt ceil compoundn "
    "copysign cos cosh cospi dadd ddiv dfma dmul drem dsqrt dsub erf erfc exp exp10 exp10m1 exp2 exp2m1 "
    "expm1 fabs fadd fdim fdiv ffma finite floor fma fmax fmaximum fmaximum_mag fmaximum_mag_num "
    "fmaximum_num fmaxmag fmin fminimum fminimum_mag fminimum_mag_num fminimum_num fminmag fmod fmul "
    "frexp fromfp fromfpx fsqrt fsub gamma getpayload hypot ilogb isinf isnan j0 j1 jn ldexp lgamma llogb "
    "llrint llround log log10 log10p1 log1p log2 log2p1 logb logp1 lrint lround modf nan nearbyint "
    "nextafter nextdown nexttoward nextup pow pown powr remainder remquo rint rootn round roundeven rsqrt "
    "scalb scalbln scalbn setpayload setpayloadsig significand sin sincos sinh sinpi sqrt tan tanh tanpi "
    "tgamma totalorder totalordermag trunc ufromfp ufromfpx y0 y1 yn M_1_PI M_2_PI M_2_SQRTPI M_E M_LN10 "
    "M_LN2 M_LOG10E M_LOG2E M_PI M_PI_2 M_PI_4 M_SQRT1_2 M_SQRT2";

inline constexpr auto float_suffixes =
    std::to_array<std::string_view>({"", "f", "l", "f32", "f64", "f128", "f32x", "f64x"});

inline constexpr std::string_view other_math_words =
    "abs fpclassify iscanonical iseqsig isfinite isgreater isgreaterequal isless islessequal "
    "islessgreater isnormal issignaling issubnormal isunordered iszero lerp lgamma_r lgammaf_r lgammal_r "
    "math_errhandling signbit signgam INFINITY MATH_ERREXCEPT MATH_ERRNO MAXFLOAT NAN SNAN SNANF SNANL";

/// What <stdlib.h> has by C or POSIX, and the likelier names of the GNU library.
inline constexpr std::string_view stdlib_words =
    "a64l abort aligned_alloc alloca arc4random at_quick_exit atexit atof atoi atol atoll bsearch calloc "
    "clearenv div drand48 ecvt erand48 exit fcvt fd_mask fd_set free gcvt getenv getloadavg getpt getsubopt "
    "grantpt initstate jrand48 l64a labs lcong48 ldiv llabs lldiv lrand48 malloc mblen mbstowcs mbtowc "
    "mkdtemp mkostemp mkstemp mktemp mrand48 nrand48 on_exit posix_memalign posix_openpt pselect ptsname "
    "putenv qsort quick_exit rand rand_r random realloc reallocarray realpath secure_getenv seed48 select "
    "setenv setstate srand srand48 srandom strtod strtof strtol strtold strtoll strtoul strtoull system "
    "uint ulong unlockpt unsetenv ushort valloc wcstombs wctomb EXIT_FAILURE EXIT_SUCCESS";

inline bool is_word_of(std::string_view words, std::string_view name) {
    return (' ' + std::string(words) + ' ').find(' ' + std::string(name) + ' ') != std::string::npos;
}

inline bool belongs_to_math_h(std::string_view name) {
    const auto follows_a_stem = [&](std::string_view suffix) {
        return name.ends_with(suffix) && is_word_of(math_stems, name.substr(0, name.size() - suffix.size()));
    };
    return std::any_of(float_suffixes.begin(), float_suffixes.end(), follows_a_stem) ||
           is_word_of(other_math_words, name) || name.starts_with("FP_") || name.starts_with("HUGE_VAL");
}

inline bool belongs_to_stdint_h(std::string_view name) {
    const bool makes_a_literal =
        (name.starts_with("INT") || name.starts_with("UINT")) && name.ends_with("_C");
    return makes_a_literal || name.ends_with("_t") || name.ends_with("_MIN") || name.ends_with("_MAX") ||
           name.ends_with("_WIDTH");
}

/// A name of <stdlib.h> is allowed, but needs math_without_stdlib(): in C++, <math.h> includes <stdlib.h>.
inline bool belongs_to_stdlib_h(std::string_view name) {
    return is_word_of(stdlib_words, name);
}

inline constexpr std::string_view c_word_characters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

inline void require_free_c_name(std::string_view name) {
    if (name.empty() || (name[0] >= '0' && name[0] <= '9') ||
        name.find_first_not_of(c_word_characters) != name.npos)
        reject(
            (message() << "a name is a C identifier: a letter, then letters, digits and underscores").advise()
            << "choose another than \"" << name << "\"");
    if (name.starts_with('_') || name.find("__") != name.npos || is_word_of(language_words, name) ||
        belongs_to_math_h(name) || belongs_to_stdint_h(name))
        reject((message() << "C or C++ reserves this name, for the language or for <math.h> or <stdint.h>")
                   .advise()
               << "choose another than \"" << name << "\"");
}

} // namespace knightwalk::detail
