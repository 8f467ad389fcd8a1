/* from-c PUZZLE LENGTH RUNS: prints the least seconds that parsing and solving took. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <mice_solver.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
    double least = 1e9;
    mice_options *options;
    if (argc != 4 || mice_options_new(&options) || mice_options_set(options, "strategy", "bfs") ||
        mice_options_set(options, "threads", "1"))
        return EXIT_FAILURE;
    for (int run = atoi(argv[3]); run > 0; run--) {
        mice_puzzle *puzzle;
        mice_result *result;
        uint64_t length;
        double started = now();
        if (mice_puzzle_parse(NULL, argv[1], &puzzle) || mice_solve(puzzle, options, &result) ||
            mice_result_length(result, &length) || length != strtoull(argv[2], NULL, 10))
            return EXIT_FAILURE;
        mice_result_free(result);
        mice_puzzle_free(puzzle);
        double seconds = now() - started;
        if (seconds < least) least = seconds;
    }
    mice_options_free(options);
    printf("%.9f\n", least);
    return EXIT_SUCCESS;
}
