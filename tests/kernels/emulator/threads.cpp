/* A block's threads, as fibers. Each warp runs as far ahead of the next as barriers allow, which
 * shows a missing one in at least one of the two orders. */
#include "machine.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <sanitizer/asan_interface.h>
#include <vector>

dim3 threadIdx, blockIdx, blockDim, gridDim;

/* Saves the registers that x86-64 has a callee keep. ucontext would make two system calls. */
extern "C" void emulator_switch(void **from, void *to);
asm(R"(
    .text
emulator_switch:
    push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15
    mov %rsp, (%rdi)
    mov %rsi, %rsp
    pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp
    ret
)");

namespace
{

enum : unsigned { WARP = 32, MOST_THREADS = 1024, STACK_WORDS = 4096 + 8, SHARED_BYTES = 48 << 10 };
enum { RUNNABLE = -1, FINISHED = -2, SHUFFLING = -3 }; /* or the number of its barrier */

struct stack {
    void *top;
    const void *bottom;
    size_t bytes;
};

struct fiber {
    stack place;
    int state;
    double offered, received;
    unsigned partner;
};

struct running_block {
    alignas(16) void *stacks[MOST_THREADS][STACK_WORDS];
    fiber fibers[MOST_THREADS];
    stack scheduler;
    const std::function<void()> *body;
    std::map<const void *, std::vector<char>> shared;
    size_t shared_bytes;
    const char *trouble;
    std::vector<std::pair<const char *, int>> barriers;
};

running_block &block()
{
    static running_block only;
    return only;
}

/* `left` learns the bounds of the stack that control came from. */
void arrive([[maybe_unused]] void *fake_stack, [[maybe_unused]] stack *left)
{
#ifdef __SANITIZE_ADDRESS__
    __sanitizer_finish_switch_fiber(fake_stack, &left->bottom, &left->bytes);
#endif
}

void switch_to(stack *from, stack *to)
{
    void *fake_stack = nullptr;
#ifdef __SANITIZE_ADDRESS__
    __sanitizer_start_switch_fiber(&fake_stack, to->bottom, to->bytes);
#endif
    emulator_switch(&from->top, to->top);
    arrive(fake_stack, to);
}

void wait_as(int state)
{
    fiber &own = block().fibers[threadIdx.x];
    own.state = state;
    switch_to(&own.place, &block().scheduler);
}

/* A fiber serves one thread after another. */
void serve()
{
    arrive(nullptr, &block().scheduler);
    for (;;) {
        (*block().body)();
        wait_as(FINISHED);
    }
}

void create_fiber(unsigned thread)
{
    void **words = block().stacks[thread], **top = words + STACK_WORDS - 8;
    ASAN_UNPOISON_MEMORY_REGION(words, sizeof block().stacks[thread]);
    top[6] = reinterpret_cast<void *>(serve);
    block().fibers[thread] = {{top, words, sizeof block().stacks[thread]}, FINISHED, 0, 0, 0};
}

unsigned in_order(unsigned i, unsigned count)
{
    return emulator.reverses_threads ? count - 1 - i : i;
}

/* Until each of its threads has finished, or waits at a barrier. */
void run_warp(unsigned first)
{
    fiber *lanes = block().fibers + first;
    for (unsigned count = std::min<unsigned>(WARP, blockDim.x - first);;) {
        unsigned shuffling = 0;
        for (unsigned i = 0; i < count; i++) {
            unsigned lane = in_order(i, count);
            threadIdx.x = first + lane;
            if (lanes[lane].state == RUNNABLE) switch_to(&block().scheduler, &lanes[lane].place);
            shuffling += lanes[lane].state == SHUFFLING;
        }
        if (shuffling && shuffling < WARP) block().trouble = "only some lanes reached a shuffle";
        if (shuffling < WARP) return;
        for (unsigned lane = 0; lane < WARP; lane++) {
            lanes[lane].received = lanes[lanes[lane].partner].offered;
            lanes[lane].state = RUNNABLE;
        }
    }
}

void run_block()
{
    running_block &b = block();
    for (auto &site : b.shared) std::fill(site.second.begin(), site.second.end(), '\xFF');
    for (unsigned warps = (blockDim.x + WARP - 1) / WARP; !b.trouble;) {
        for (unsigned thread = 0; thread < blockDim.x; thread++) b.fibers[thread].state = RUNNABLE;
        for (unsigned i = 0; i < warps; i++) run_warp(in_order(i, warps) * WARP);
        for (unsigned thread = 1; !b.trouble && thread < blockDim.x; thread++)
            if (b.fibers[thread].state != b.fibers[0].state)
                b.trouble = "only some threads reached a barrier";
        if (b.fibers[0].state == FINISHED) return;
    }
}

} // namespace

bool machine::run_grid(dim3 grid, dim3 threads, const std::function<void()> &thread)
{
    running_block &b = block();
    for (unsigned i = 0; i < threads.x; i++)
        if (b.fibers[i].state != FINISHED) create_fiber(i); /* it is new, or was left by a fault */
    gridDim = grid;
    blockDim = threads;
    b.body = &thread;
    b.shared.clear();
    b.shared_bytes = 0;
    b.trouble = nullptr;
    for (unsigned i = 0; !b.trouble && i < grid.x * grid.y; i++) {
        unsigned index = in_order(i, grid.x * grid.y);
        blockIdx = dim3(index % grid.x, index / grid.x, 0);
        run_block();
    }
    return !b.trouble || fault(b.trouble);
}

void machine::barrier(const char *file, int line)
{
    auto &known = block().barriers;
    auto found = std::find_if(known.begin(), known.end(), [=](const auto &site) {
        return site.second == line && strcmp(site.first, file) == 0;
    });
    int number = static_cast<int>(found - known.begin()) + 1;
    if (found == known.end()) known.emplace_back(file, line);
    emulator.barriers = static_cast<int>(known.size());
    if (number != emulator.removed_barrier) wait_as(number);
}

double machine::shuffle_xor(unsigned mask, double value, int lane_mask)
{
    fiber &own = block().fibers[threadIdx.x];
    if (mask != 0xFFFFFFFFU) block().trouble = "only whole warps may shuffle";
    own.offered = value;
    own.partner = threadIdx.x % WARP ^ static_cast<unsigned>(lane_mask);
    wait_as(SHUFFLING);
    return own.received;
}

void *machine::shared_memory(const void *site, size_t bytes)
{
    std::vector<char> &memory = block().shared[site];
    if (!memory.empty()) return memory.data();
    if ((block().shared_bytes += bytes) > SHARED_BYTES) block().trouble = "too much shared memory";
    memory.assign(bytes, '\xFF');
    return memory.data();
}
