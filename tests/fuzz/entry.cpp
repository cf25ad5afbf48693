#include "fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    check({bytes, size});
    return 0;
}
