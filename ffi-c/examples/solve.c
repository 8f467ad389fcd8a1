/* Prints the boards of a solution, one a line: solve [PUZZLE] */
#include <stdio.h>
#include <stdlib.h>

#include <mice_solver.h>

static void require(mice_status status) {
    if (status != MICE_OK) {
        fprintf(stderr, "%s\n", mice_last_error());
        exit(EXIT_FAILURE);
    }
}

int main(int argc, char **argv) {
    mice_puzzle *puzzle;
    mice_result *result;
    mice_replay *replay;
    mice_move *move = NULL;

    require(mice_puzzle_parse(NULL, argc > 1 ? argv[1] : "mice", &puzzle));
    require(mice_solve(puzzle, NULL, &result));
    require(mice_result_replay(result, &replay));
    do {
        char *board;
        require(mice_replay_state(replay, &board));
        puts(board);
        mice_string_free(board);
        mice_move_free(move);
        require(mice_replay_next(replay, &move));
    } while (move);

    mice_replay_free(replay);
    mice_result_free(result);
    mice_puzzle_free(puzzle);
    return EXIT_SUCCESS;
}
