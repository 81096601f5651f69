/* The fuzzers' seeds and findings, without libFuzzer. */
#include "harness.h"
#include "support/support.h"

#include <dirent.h>

enum { MOST_BYTES = 1 << 14 };

static bool replay(const fuzz_target *target, const char *path)
{
    char bytes[MOST_BYTES];
    FILE *file = fopen(path, "rb");
    if (!file) FAIL("cannot open %s", path);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    assert_in_range(size, 0, sizeof bytes - 1);
    return fuzz_once(target, bytes, size);
}

/* A seed that was no longer accepted would lead the fuzzer nowhere. */
TEST(every_seed_and_finding_is_accepted_unless_it_is_named_refused)
{
    for (const fuzz_target *target = fuzz_targets; target->name; target++) {
        const char *folder = format_text(TESTS "/fuzz/inputs/%s", target->name);
        DIR *listing = opendir(folder);
        if (!listing) FAIL("cannot open %s", folder);
        int accepted = 0;
        for (const struct dirent *entry; (entry = readdir(listing));) {
            if (entry->d_name[0] == '.') continue;
            print_error("%s/%s\n", target->name, entry->d_name); /* a target aborts */
            bool is_accepted = replay(target, format_text("%s/%s", folder, entry->d_name));
            assert_int_equal(is_accepted, !starts_with_word(entry->d_name, "refused-"));
            accepted += is_accepted;
        }
        closedir(listing);
        assert_true(accepted > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(every_seed_and_finding_is_accepted_unless_it_is_named_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
