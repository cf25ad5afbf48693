// The formats in which an answer is printed.
#pragma once

#include "answer.hpp"
#include "ask.hpp"
#include "request.hpp"

namespace cli {

number_policy policy_for(const request& asked);

/// These two print in the format that was asked for, through the functions below.
void print_answer(const request& asked, const answer& given);
void print_recurrence(const request& asked, const recurrence_answer& given);

void print_text(const request& asked, const answer& given);
void print_text_grid(const request& asked, const answer& given, std::size_t layer);
void print_text_recurrence(const recurrence_answer& given);
void print_csv(const request& asked, const answer& given);
void print_json(const request& asked, const answer& given);
void print_json_recurrence(const request& asked, const recurrence_answer& given);
void print_heat_map(const request& asked, const answer& given);
void print_line_chart(const request& asked, const answer& given);
void print_bar_chart(const request& asked, const answer& given);
void print_dot(const request& asked, const answer& given);
void print_c_header(const request& asked, const answer& given);

} // namespace cli
