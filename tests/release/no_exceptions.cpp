// Built without exceptions, an error goes to the handler.
#include <knightwalk/core.hpp>

#include <cstdlib>

int main() {
    knightwalk::set_error_handler([](const char* message) { std::_Exit(*message == '\0' ? 1 : 0); });
    static_cast<void>(knightwalk::board{0});
    return 1;
}
