#include <knightwalk/knightwalk.hpp>

const void* table_in_second_file() {
    return &knightwalk::knight_table<3, 2>;
}
