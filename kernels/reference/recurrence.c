/* The plain form of the LSTM, which takes one sequence and one step at a time. */
#include "reference/reference.h"

#include <math.h>

enum { INPUT, FORGET, CANDIDATE, OUTPUT, GATES };

static void step_forward(const recurrence *r, int64_t row, bool is_first)
{
    int64_t width = r->width;
    float *gates = r->gates + row * GATES * width;
    for (int64_t j = 0; j < GATES * width; j++) {
        double sum = (double)gates[j] + r->biases[0][j] + r->biases[1][j];
        for (int64_t k = 0; !is_first && k < width; k++)
            sum += (double)r->states[(row - 1) * width + k] * r->weight[k * GATES * width + j];
        gates[j] = (float)(j / width == CANDIDATE ? tanh(sum) : 1 / (1 + exp(-sum)));
    }
    for (int64_t j = 0; j < width; j++) {
        double cell = (double)gates[INPUT * width + j] * gates[CANDIDATE * width + j];
        if (!is_first) cell += (double)gates[FORGET * width + j] * r->cells[(row - 1) * width + j];
        r->cells[row * width + j] = (float)cell;
        r->states[row * width + j] = (float)(gates[OUTPUT * width + j] * tanh(cell));
    }
}

void reference_lstm(UNUSED kernel_session *session, const recurrence *r, int64_t first, int64_t end)
{
    for (int64_t at = first; at < end; at++) {
        int64_t sequence = r->sequences.order[at];
        int64_t start = r->sequences.starts[sequence], stop = r->sequences.starts[sequence + 1];
        for (int64_t row = start; row < stop; row++) step_forward(r, row, row == start);
        for (int64_t j = 0; j < r->width; j++)
            r->last[sequence * r->width + j] = r->states[(stop - 1) * r->width + j];
    }
}

static void step_backward(const recurrence *r, int64_t sequence, int64_t row, int64_t j)
{
    int64_t width = r->width, at = row * width + j;
    bool is_first = row == r->sequences.starts[sequence];
    bool is_last = row + 1 == r->sequences.starts[sequence + 1];
    double by_state = r->states_gradient ? r->states_gradient[at] : 0;
    if (is_last && r->last_gradient) by_state += r->last_gradient[sequence * width + j];
    for (int64_t k = 0; !is_last && k < GATES * width; k++)
        by_state +=
            (double)r->gates[(row + 1) * GATES * width + k] * r->weight_transposed[k * width + j];

    float *gate = r->gates + row * GATES * width + j, *carried = r->carried + sequence * width + j;
    double input = gate[INPUT * width], forget = gate[FORGET * width];
    double candidate = gate[CANDIDATE * width], output = gate[OUTPUT * width];
    double squashed = tanh((double)r->cells[at]), before = is_first ? 0 : r->cells[at - width];
    double by_cell = by_state * output * (1 - squashed * squashed) + (is_last ? 0 : *carried);
    gate[INPUT * width] = (float)(by_cell * candidate * input * (1 - input));
    gate[FORGET * width] = (float)(by_cell * before * forget * (1 - forget));
    gate[CANDIDATE * width] = (float)(by_cell * input * (1 - candidate * candidate));
    gate[OUTPUT * width] = (float)(by_state * squashed * output * (1 - output));
    *carried = (float)(by_cell * forget);
    r->cells[at] = is_first ? 0 : r->states[at - width];
}

void reference_lstm_backward(UNUSED kernel_session *session, const recurrence *r, int64_t first,
                             int64_t end)
{
    for (int64_t at = first; at < end; at++) {
        int64_t sequence = r->sequences.order[at];
        for (int64_t row = r->sequences.starts[sequence + 1] - 1;
             row >= r->sequences.starts[sequence]; row--)
            for (int64_t j = 0; j < r->width; j++) step_backward(r, sequence, row, j);
    }
}
