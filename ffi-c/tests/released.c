/* Every declaration of release 0.1.0. This stops compiling when one disappears or changes.
 * Never edit a line here to make it compile: a user's program would break in the same way. */

#include "mice_solver.h"

#define HOLDS(condition) _Static_assert(condition, #condition)
#define HAS_TYPE(value, ...) _Static_assert(_Generic(value, __VA_ARGS__: 1, default: 0), #value)
#define FUNCTION(result, name, ...) HAS_TYPE(&name, result (*)(__VA_ARGS__))
#define CALLBACK(result, name, ...) HAS_TYPE((name)0, result (*)(__VA_ARGS__))

HOLDS(MICE_OK == 0);
HOLDS(MICE_ERROR_NULL == 1);
HOLDS(MICE_ERROR_INPUT == 2);
HOLDS(MICE_ERROR_LIMIT == 3);
HOLDS(MICE_ERROR_UNSUPPORTED == 4);
HOLDS(MICE_ERROR_IO == 5);
HOLDS(MICE_ERROR_CALLBACK == 6);
HOLDS(MICE_ERROR_INTERNAL == 7);
HOLDS(MICE_SOLVED == 0);
HOLDS(MICE_UNSOLVABLE == 1);
HOLDS(MICE_COMPLETE == 2);
HOLDS(MICE_STOPPED == 3);
HOLDS(sizeof(mice_status) == sizeof(int) && sizeof(mice_verdict) == sizeof(int));

/* Callers allocate this one, so it cannot even grow. */
HOLDS(sizeof(mice_place) == 24);
HOLDS(offsetof(mice_place, slot) == 0 && offsetof(mice_place, row) == 8 && offsetof(mice_place, column) == 16);
HAS_TYPE((mice_place){0}.slot, int64_t);
HAS_TYPE((mice_place){0}.row, int64_t);
HAS_TYPE((mice_place){0}.column, int64_t);

HAS_TYPE((mice_text)0, const char *);
HAS_TYPE((mice_bytes)0, const void *);
HAS_TYPE((mice_analysis *)0, struct mice_analysis *);
HAS_TYPE((mice_cancel *)0, struct mice_cancel *);
HAS_TYPE((mice_census *)0, struct mice_census *);
HAS_TYPE((mice_check *)0, struct mice_check *);
HAS_TYPE((mice_checker *)0, struct mice_checker *);
HAS_TYPE((mice_custom *)0, struct mice_custom *);
HAS_TYPE((mice_game *)0, struct mice_game *);
HAS_TYPE((mice_move *)0, struct mice_move *);
HAS_TYPE((mice_moves *)0, struct mice_moves *);
HAS_TYPE((mice_options *)0, struct mice_options *);
HAS_TYPE((mice_puzzle *)0, struct mice_puzzle *);
HAS_TYPE((mice_reader *)0, struct mice_reader *);
HAS_TYPE((mice_replay *)0, struct mice_replay *);
HAS_TYPE((mice_result *)0, struct mice_result *);

CALLBACK(int, mice_moves_fn, void *, const void *, mice_moves *);
CALLBACK(int, mice_goal_fn, void *, const void *, bool *);
CALLBACK(int, mice_heuristic_fn, void *, const void *, double *);
CALLBACK(void, mice_progress_fn, void *, uint64_t, uint64_t, double);

FUNCTION(mice_status, mice_analyze, const mice_puzzle *, const mice_options *, mice_analysis **);
FUNCTION(mice_status, mice_analysis_verdict, const mice_analysis *, mice_verdict *);
FUNCTION(mice_status, mice_analysis_count, const mice_analysis *, mice_text, char **);
FUNCTION(mice_status, mice_analysis_distance, const mice_analysis *, const mice_game *, int64_t *);
FUNCTION(mice_status, mice_analysis_hint, const mice_analysis *, const mice_game *, mice_move **);
FUNCTION(mice_status, mice_analysis_json, const mice_analysis *, char **);
FUNCTION(void, mice_analysis_free, mice_analysis *);
FUNCTION(mice_status, mice_census_run, const mice_puzzle *, const mice_options *, mice_census **);
FUNCTION(mice_status, mice_census_verdict, const mice_census *, mice_verdict *);
FUNCTION(mice_status, mice_census_reason, const mice_census *, char **);
FUNCTION(mice_status, mice_census_state_count, const mice_census *, uint64_t *);
FUNCTION(mice_status, mice_census_layer_count, const mice_census *, size_t *);
FUNCTION(mice_status, mice_census_layer, const mice_census *, size_t, uint64_t *);
FUNCTION(mice_status, mice_census_json, const mice_census *, char **);
FUNCTION(void, mice_census_free, mice_census *);
FUNCTION(mice_status, mice_checker_new, const mice_puzzle *, const mice_options *, mice_checker **);
FUNCTION(mice_status, mice_checker_check, const mice_checker *, mice_bytes, size_t, mice_check **);
FUNCTION(void, mice_checker_free, mice_checker *);
FUNCTION(mice_status, mice_check_field, const mice_check *, mice_text, char **);
FUNCTION(mice_status, mice_check_text, const mice_check *, char **);
FUNCTION(mice_status, mice_check_json, const mice_check *, char **);
FUNCTION(void, mice_check_free, mice_check *);
FUNCTION(mice_status, mice_moves_add, mice_moves *, mice_text, mice_bytes, double);
FUNCTION(mice_status, mice_custom_new, size_t, mice_bytes, mice_moves_fn, void *, mice_custom **);
FUNCTION(mice_status, mice_custom_set_goal, mice_custom *, mice_bytes);
FUNCTION(mice_status, mice_custom_set_goal_test, mice_custom *, mice_goal_fn);
FUNCTION(mice_status, mice_custom_set_heuristic, mice_custom *, mice_heuristic_fn);
FUNCTION(mice_status, mice_custom_set_weighted, mice_custom *, bool);
FUNCTION(mice_status, mice_custom_set_reversible, mice_custom *, bool);
FUNCTION(void, mice_custom_free, mice_custom *);
FUNCTION(mice_status, mice_puzzle_from_custom, const mice_custom *, mice_puzzle **);
FUNCTION(mice_status, mice_game_new, const mice_puzzle *, mice_game **);
FUNCTION(mice_status, mice_game_copy, const mice_game *, mice_game **);
FUNCTION(mice_status, mice_game_equal, const mice_game *, const mice_game *, bool *);
FUNCTION(mice_status, mice_game_state, const mice_game *, char **);
FUNCTION(mice_status, mice_game_state_bytes, const mice_game *, size_t, void *);
FUNCTION(mice_status, mice_game_won, const mice_game *, bool *);
FUNCTION(mice_status, mice_game_length, const mice_game *, size_t *);
FUNCTION(mice_status, mice_game_legal_count, const mice_game *, size_t *);
FUNCTION(mice_status, mice_game_legal_move, const mice_game *, size_t, mice_move **);
FUNCTION(mice_status, mice_game_play, mice_game *, mice_text);
FUNCTION(mice_status, mice_game_play_index, mice_game *, size_t);
FUNCTION(mice_status, mice_game_undo, mice_game *);
FUNCTION(mice_status, mice_game_reset, mice_game *);
FUNCTION(void, mice_game_free, mice_game *);
FUNCTION(mice_status, mice_move_text, const mice_move *, char **);
FUNCTION(mice_status, mice_move_piece, const mice_move *, char **);
FUNCTION(mice_status, mice_move_source, const mice_move *, mice_place *);
FUNCTION(mice_status, mice_move_target, const mice_move *, mice_place *);
FUNCTION(mice_status, mice_move_cost, const mice_move *, double *);
FUNCTION(void, mice_move_free, mice_move *);
FUNCTION(mice_status, mice_options_new, mice_options **);
FUNCTION(mice_status, mice_options_set, mice_options *, mice_text, mice_text);
FUNCTION(mice_status, mice_options_set_cancel, mice_options *, const mice_cancel *);
FUNCTION(mice_status, mice_options_set_progress, mice_options *, mice_progress_fn, void *);
FUNCTION(void, mice_options_free, mice_options *);
FUNCTION(mice_status, mice_cancel_new, mice_cancel **);
FUNCTION(mice_status, mice_cancel_trigger, const mice_cancel *);
FUNCTION(void, mice_cancel_free, mice_cancel *);
FUNCTION(void, mice_string_free, char *);
FUNCTION(mice_status, mice_reader_new, mice_reader **);
FUNCTION(mice_status, mice_reader_set, mice_reader *, mice_text, mice_text);
FUNCTION(void, mice_reader_free, mice_reader *);
FUNCTION(mice_status, mice_puzzle_parse, const mice_reader *, mice_text, mice_puzzle **);
FUNCTION(mice_status, mice_puzzle_load, const mice_reader *, mice_text, mice_puzzle **);
FUNCTION(mice_status, mice_puzzle_from_bytes, const mice_reader *, mice_bytes, size_t, mice_puzzle **);
FUNCTION(mice_status, mice_puzzle_from_maze, const mice_reader *, mice_text, mice_puzzle **);
FUNCTION(mice_status, mice_puzzle_from_grid, const mice_reader *, mice_bytes, size_t, size_t, uint8_t, mice_puzzle **);
FUNCTION(mice_status, mice_puzzle_from_rules, const mice_reader *, mice_text, mice_puzzle **);
FUNCTION(mice_status, mice_puzzle_with_ends, const mice_puzzle *, mice_text, mice_text, mice_puzzle **);
FUNCTION(mice_status, mice_puzzle_equal, const mice_puzzle *, const mice_puzzle *, bool *);
FUNCTION(mice_status, mice_puzzle_warnings, const mice_puzzle *, char **);
FUNCTION(void, mice_puzzle_free, mice_puzzle *);
FUNCTION(mice_status, mice_solve, const mice_puzzle *, const mice_options *, mice_result **);
FUNCTION(mice_status, mice_result_verdict, const mice_result *, mice_verdict *);
FUNCTION(mice_status, mice_result_reason, const mice_result *, char **);
FUNCTION(mice_status, mice_result_length, const mice_result *, uint64_t *);
FUNCTION(mice_status, mice_result_cost, const mice_result *, double *);
FUNCTION(mice_status, mice_result_optimal, const mice_result *, bool *);
FUNCTION(mice_status, mice_result_text, const mice_result *, char **);
FUNCTION(mice_status, mice_result_json, const mice_result *, bool, char **);
FUNCTION(mice_status, mice_result_draw, const mice_result *, mice_text);
FUNCTION(mice_status, mice_result_replay, const mice_result *, mice_replay **);
FUNCTION(void, mice_result_free, mice_result *);
FUNCTION(mice_status, mice_replay_next, mice_replay *, mice_move **);
FUNCTION(mice_status, mice_replay_state, const mice_replay *, char **);
FUNCTION(mice_status, mice_replay_state_bytes, const mice_replay *, size_t, void *);
FUNCTION(void, mice_replay_free, mice_replay *);
FUNCTION(const char *, mice_last_error, void);
FUNCTION(const char *, mice_status_message, int);
FUNCTION(const char *, mice_version, void);
