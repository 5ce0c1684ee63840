/* What a command is, and what the frame does for it. The build finds each src/cli/commands/NAME.c,
 * which defines `const cli_command cli_command_NAME`. */
#ifndef CLI_H
#define CLI_H

#include "models/base/form.h"

#include <gridcert/prove.h>
#include <gridcert/theorem.h>

#include <jansson.h>

typedef enum cli_kind {
    CLI_FLAG,
    CLI_TEXT,
    CLI_INTEGER, /**< From `least` to `most`. It takes one number per word of `value`. */
    CLI_SECONDS, /**< A positive decimal. */
    CLI_CHOICE   /**< One of the words of `value`, which reads "lp|mps|opb". */
} cli_kind;

/** What it means to give an option again, with another value. */
typedef enum cli_repeat {
    CLI_ONCE,   /**< It is refused. */
    CLI_LISTED, /**< All the texts are kept. */
    CLI_JOINED  /**< The places of the choices are bits, which add up; the first has none. */
} cli_repeat;

/** What a command does with the path that an option or an operand names. The frame refuses, before
 *  any work, whatever would lose a file. */
typedef enum cli_access {
    CLI_NO_FILE,
    CLI_READS_FILE,
    CLI_READS_RULE,   /**< A file, unless it is the name of a built-in rule. */
    CLI_READS_FOLDER, /**< Or keeps its work there. */
    CLI_WRITES_FILE,
    CLI_WRITES_FOLDER /**< The library knows the files in it, and guards them by their forms. */
} cli_access;

typedef struct cli_use {
    cli_access access;
    const gc_form *form; /**< Of a file that is written. */
    bool needs_place;    /**< Whether a path that cannot be written is bad input, and no failure. */
} cli_use;

/** Described once, for parsing, range checks and --help. */
typedef struct cli_option {
    const char *name; /**< Without its dashes. NULL ends a table. */
    cli_kind kind;
    const char *value; /**< How --help names the value: "FILE". NULL for a flag. */
    const char *help;
    int64_t least, most;
    cli_repeat repeat;
    cli_use use;
    char letter; /**< The short form, or 0. */
    bool required;
} cli_option;

/** Options that several commands share. All take --quiet, --help and --version. */
enum {
    CLI_JSON = 1 << 0,
    CLI_SVG = 1 << 1,
    CLI_TIME_LIMIT = 1 << 2,
    CLI_MEMORY_LIMIT = 1 << 3,
    CLI_THREADS = 1 << 4,
    CLI_SEED = 1 << 5,
    CLI_RULE = 1 << 6, /**< --run and --rule, which cli_rule reads. */
    CLI_SHAPE = 1 << 7,
    CLI_METHOD = 1 << 8,
    CLI_WRAP = 1 << 9,
    CLI_BLANKS = 1 << 10,
    CLI_FROM = 1 << 11,
    CLI_THEOREM = 1 << 12,
    CLI_TUNING = 1 << 13,    /**< --set and --verbose. */
    CLI_HEXAGONAL = 1 << 14, /**< --triangle and --hexagon. */
    CLI_TRIANGLES = 1 << 15,
    CLI_MODEL = 1 << 16,
    CLI_BOARD = CLI_RULE | CLI_WRAP | CLI_SHAPE | CLI_HEXAGONAL,
    CLI_LIMITS = CLI_TIME_LIMIT | CLI_MEMORY_LIMIT | CLI_THREADS | CLI_SEED,
    CLI_SOLVING = CLI_BOARD | CLI_BLANKS | CLI_FROM | CLI_THEOREM | CLI_METHOD | CLI_JSON |
                  CLI_SVG | CLI_LIMITS | CLI_TUNING
};

typedef struct cli_arguments cli_arguments;

typedef struct cli_command {
    const char *name;
    const char *usage;         /**< What follows the name: "BOARD [-o CERT]". */
    const char *summary;       /**< One short line, for the list of commands. */
    const char *details;       /**< Lines for --help, each with its line end. May be NULL. */
    const cli_option *options; /**< May be NULL. One of these hides a shared one of its name. */
    unsigned shared;           /**< CLI_JSON | CLI_LIMITS ... */
    int least_operands, most_operands;
    /** Of its operands, after `plain_operands` that name no file. With none, a file is stdin. */
    cli_access operand_access;
    int plain_operands;
    /** What it does with --output, if its other arguments decide that. May be NULL. */
    cli_use (*output_use)(const cli_arguments *arguments);
    bool takes_program; /**< Needs `-- COMMAND...` at the end. */
    /** Returns the exit code. The frame prints any message in `error` unless that is 0, and turns a
     *  failed write to stdout into GRIDCERT_FAILED. */
    gridcert_status (*run)(const cli_arguments *arguments, gridcert_error *error);
} cli_command;

enum { CLI_MAX_OPTIONS = 32, CLI_MAX_NUMBERS = 4, CLI_MAX_TEXTS = 64 };

typedef struct cli_value {
    const cli_option *option;
    const char *text;                 /**< NULL if the option was not given. */
    int64_t numbers[CLI_MAX_NUMBERS]; /**< Its integers, or the place of its choice. */
    double seconds;
    const char
        *texts[CLI_MAX_TEXTS]; /**< All its different values, of which `text` is the first. */
    int text_count;
} cli_value;

struct cli_arguments {
    const cli_command *command;
    char **operands;
    int operand_count;
    char **program; /**< What follows `--`, ending in NULL, if the command takes a program. */
    cli_value values[CLI_MAX_OPTIONS];
    int value_count;
    gridcert_options tuned; /**< What --set has changed, but for the limits. */
};

/* Options by name. One that was not given yields NULL, false or `otherwise`. */

const cli_value *cli_value_of(const cli_arguments *arguments, const char *name);
bool cli_given(const cli_arguments *arguments, const char *name);
const char *cli_text(const cli_arguments *arguments, const char *name);
/** An integer, or the place of a choice from 0. */
int64_t cli_integer(const cli_arguments *arguments, const char *name, int64_t otherwise);
double cli_seconds(const cli_arguments *arguments, const char *name, double otherwise);

/** Parses a word of the command line. `what` names it in messages: "the row". */
gridcert_status cli_number(const char *text, const char *what, int64_t least, int64_t most,
                           int64_t *value, gridcert_error *error);

/** Finds `text` among `choices`, which reads "maxx|knight", and gives its place from 0. */
gridcert_status cli_choice(const char *text, const char *what, const char *choices, int64_t *place,
                           gridcert_error *error);

/** The theorem of --theorem, or NULL. The first call has it checked, and the frame frees it. */
gridcert_status cli_theorem(const cli_arguments *arguments, const gridcert_theorem **theorem,
                            gridcert_error *error);

/** The rule of --run and --rule; or else that of --theorem; or else run 3. The frame frees it.
 *
 *  It refuses --blanks unless the goal is `most X`. It refuses a theorem about another rule, unless
 *  this one is general and the command takes a BOARD. */
gridcert_status cli_rule(const cli_arguments *arguments, const gridcert_rule **rule,
                         gridcert_error *error);

gridcert_wrap cli_wrap(const cli_arguments *arguments);

/** Whether --shape, --triangle, --hexagon or --model gives the board. */
bool cli_has_outline(const cli_arguments *arguments);

/** BOARD: the operands `L H` or `LxH`, or one of those; with its rule and wrap. The caller frees
 * it. */
gridcert_status cli_board(const cli_arguments *arguments, gridcert_board **board,
                          gridcert_error *error);

/** Starts --time-limit afresh. The frame does so when the process starts. */
void cli_clock_start(void);

/** The shared options as the library takes them, with the time spent until now. Ask again before
 *  each call of the library. */
gridcert_options cli_limits(const cli_arguments *arguments);

/** The same, with progress on a terminal's stderr. From this call on, SIGINT, SIGTERM and SIGXCPU
 *  cancel the library's work and no longer end the process, so make it after any reading of stdin.
 */
gridcert_options cli_options(const cli_arguments *arguments);

/** Erases the progress line. Call it before printing. */
void cli_progress_clear(void);

/** Erases the progress line, and lets signals end the process again unless one has come. */
void cli_options_end(void);

/** Prints a `c` line to stdout, unless --quiet or --json was given. */
void cli_comment(const cli_arguments *arguments, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/** A number of up to 63 bits, as a string of digits, which JavaScript reads without rounding. */
json_t *cli_json_exact(int64_t value);

/** The same, or null for GRIDCERT_NO_VALUE. */
json_t *cli_json_value(int64_t value);

/** A value or a bound in words: its digits, or "none". */
typedef struct cli_word {
    char text[sizeof "-9223372036854775808"];
} cli_word;

cli_word cli_value_word(int64_t value);

/** "shape", "triangle", "hexagon", "model" or "parallelogram"; a rectangle of squares has none. */
const char *cli_outline_name(gridcert_outline outline);

/** A string from any bytes: those that are not UTF-8 become \xNN. */
json_t *cli_json_text(const char *text);

/** The members that describe a puzzle: "length", "height" and "run", which is null for another
 *  rule; "goal" and "grid" for a general rule; "outline", and perhaps "side", if it is no
 * rectangle; and "rule", "wrap" and "blanks" if those options were given. A model has "model",
 * "variables", "constraints" and "goal" instead. */
json_t *cli_json_puzzle(const cli_arguments *arguments, const gridcert_board *board);

/** Adds a member and returns the object, or releases both and returns NULL if either is NULL. */
json_t *cli_json_with(json_t *object, const char *name, json_t *member);

/** The same for an item of a list. */
json_t *cli_json_append(json_t *list, json_t *item);

/** The same for all the members of `more`. */
json_t *cli_json_joined(json_t *object, json_t *more);

/** Whether the option names stdout as its file, so that nothing else may be printed there. */
bool cli_takes_stdout(const cli_arguments *arguments, const char *name);

bool cli_takes_stdin(const cli_arguments *arguments, const char *name);

/** Prints a value on one line and releases it. NULL, from a failed json_pack, is out of memory. */
gridcert_status cli_print_json(json_t *value, gridcert_error *error);

/** The same for the members of an object, without its braces and between two texts. It serves for
 *  output that is too long to hold. */
gridcert_status cli_print_json_part(const char *before, json_t *object, const char *after,
                                    gridcert_error *error);

#endif
