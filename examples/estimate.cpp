// Estimate the rates of the first tree in a file, with handles that free themselves.
//
//     c++ -std=c++17 estimate.cpp $(pkg-config --cflags --libs phylonn) -o estimate
//     ./estimate simulated.nwk SPECIES
#include <phylonn/phylonn.h>

#include <iomanip>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>

template <typename Handle> using owned = std::unique_ptr<Handle, void (*)(Handle *)>;

// Call a function that gives a handle, and throw if it fails.
template <typename Handle, typename Function, typename... Arguments>
static owned<Handle> make(void (*release)(Handle *), Function function, phylonn_context *ctx,
                          Arguments... arguments)
{
    Handle *handle = nullptr;
    if (function(ctx, arguments..., &handle) != PHYLONN_OK)
        throw std::runtime_error(phylonn_last_error(ctx));
    return {handle, release};
}

static void estimate(phylonn_context *ctx, const char *path, int64_t species)
{
    phylonn_estimate_options options;
    phylonn_estimate_options_init(&options, sizeof options);
    options.model = "ddd";
    options.species = species;

    auto reader = make(phylonn_reader_free, phylonn_reader_open, ctx, &path, 1);
    auto tree = make(phylonn_tree_free, phylonn_reader_next, ctx, reader.get());
    const phylonn_tree *trees[] = {tree.get()};
    auto owner = make(phylonn_table_free, phylonn_estimate, ctx, trees, 1, &options);
    const phylonn_table *rows = owner.get();
    for (int64_t row = 0; row < phylonn_table_rows(rows); row++)
        std::cout << phylonn_table_text(rows, row, phylonn_table_find(rows, "parameter")) << ' '
                  << std::setprecision(4)
                  << phylonn_table_real(rows, row, phylonn_table_find(rows, "estimate")) << '\n';
}

int main(int argc, char **argv)
try {
    if (argc != 3) throw std::invalid_argument("usage: estimate TREE SPECIES");
    phylonn_context *ctx = nullptr;
    if (phylonn_context_create(nullptr, &ctx) != PHYLONN_OK) throw std::bad_alloc();
    owned<phylonn_context> context(ctx, phylonn_context_free);
    estimate(ctx, argv[1], std::stoll(argv[2]));
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
