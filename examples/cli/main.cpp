// The knightwalk command: command line -> request -> answer -> output.
#include "ask.hpp"
#include "errors.hpp"
#include "input/command_line.hpp"
#include "input/read_request.hpp"
#include "output/formats.hpp"
#include "system/memory.hpp"
#include "system/streams.hpp"

#include <cstdlib>
#include <exception>
#include <new>
#include <stdexcept>

namespace cli {
namespace {

/// It ends the process while the request is alive, since freeing a large chain takes a tenth as long as
/// reading it.
[[noreturn]] void respond(const request& asked) {
    if (asked.question.verb == verb::recurrence)
        print_recurrence(asked, ask_recurrence(asked));
    else
        print_answer(asked, ask(asked, policy_for(asked)));
    finish_output();
    std::exit(success);
}

exit_status report(const std::exception& error, exit_status status) {
    tell(error.what());
    return status;
}

} // namespace
} // namespace cli

int main(int argc, char** argv) {
    using namespace cli;
    ignore_write_signals();
    exit_when_gmp_runs_out_of_memory();
    try {
        if (const auto given = parse_command_line({argv + (argc > 0 ? 1 : 0), argv + argc}))
            respond(read_request(*given));
        finish_output();
        return success;
    } catch (const closed_pipe&) {
        return success;
    } catch (const std::invalid_argument& error) {
        return report(error, bad_input);
    } catch (const kw::limit_error& error) {
        return report(error, over_limit);
    } catch (const std::range_error& error) {
        return report(error, over_limit);
    } catch (const std::bad_alloc&) {
        exit_out_of_memory();
    } catch (const std::exception& error) {
        return report(error, other_failure);
    }
}
