// Uses every row of release 1.0's API reference, and prints the results.
#include "show.hpp"

int main() {
    show_walks();
    show_questions();
    show_numbers();
    show_tables();
}
