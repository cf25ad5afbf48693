// What tidy.py precompiles for the files that use Boost.
#include <boost/type_traits/is_signed.hpp>
#include <boost/type_traits/is_unsigned.hpp>

#include <type_traits>

// Boost 1.74 would cast -1 to cpp_dec_float's enumerations, which is no constant from Clang 20 on.
template <class T>
    requires std::is_enum_v<T>
struct boost::is_signed<T> : boost::false_type {};

template <class T>
    requires std::is_enum_v<T>
struct boost::is_unsigned<T> : boost::false_type {};

#include <knightwalk/knightwalk.hpp>
