// Linked with second_file.cpp, this fails if a header defines something that is not inline.
#include <knightwalk/knightwalk.hpp>

const void* table_in_second_file();

int main() {
    return table_in_second_file() == &knightwalk::knight_table<3, 2> ? 0 : 1;
}
