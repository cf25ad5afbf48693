// How the pinned program prints: a line for each expression, with its text and its value.
#pragma once

#include <knightwalk/core.hpp>

#include <iomanip>
#include <iostream>
#include <limits>
#include <optional>
#include <ranges>
#include <stdexcept>
#include <string_view>
#include <type_traits>

namespace kw = knightwalk;

template <class T>
void print(const T& value) {
    if constexpr (std::is_same_v<T, kw::square>) {
        std::cout << value.row << ',' << value.column;
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
        std::cout << value;
    } else if constexpr (std::ranges::range<T>) {
        std::cout << '[';
        for (const auto& each : value) {
            std::cout << ' ';
            print(each);
        }
        std::cout << " ]";
    } else if constexpr (std::is_integral_v<T>) {
        std::cout << +value;
    } else {
        // Seventeen digits tell every two doubles apart.
        std::cout << std::setprecision(17) << value;
    }
}

template <class T>
void show(std::string_view text, const T& value) {
    std::cout << text << " = ";
    print(value);
    std::cout << '\n';
}

/// Names the documented exception that the call throws. The wording of its message is free to change.
template <class Call>
const char* thrown_by(Call call) {
    try {
        call();
    } catch (const kw::limit_error&) {
        return "limit_error";
    } catch (const kw::cancelled&) {
        return "cancelled";
    } catch (const std::invalid_argument&) {
        return "invalid_argument";
    } catch (const std::range_error&) {
        return "range_error";
    } catch (const std::domain_error&) {
        return "domain_error";
    }
    return "nothing";
}

#define SHOW(...) show(#__VA_ARGS__, (__VA_ARGS__))
#define SHOW_THROWN(...) show(#__VA_ARGS__ " throws", thrown_by([&] { static_cast<void>(__VA_ARGS__); }))

constexpr kw::walk cellar() {
    return {kw::board::from_map("S.#\n.o.\n..*"), kw::king(), kw::edge::stay};
}

void show_walks();
void show_questions();
void show_numbers();
void show_tables();
