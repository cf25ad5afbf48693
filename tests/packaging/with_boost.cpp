// Where Boost is installed, the single header has the parts that need it.
#include <knightwalk/knightwalk.hpp>

#include <iostream>

int main() {
    const knightwalk::rational chance(knightwalk::knight_fraction<3, 2, 0, 0>);
    std::cout << chance * chance << '\n';
}
