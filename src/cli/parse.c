#include "src/cli/parse.h"

#include <assert.h>
#include <ctype.h>
#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_LONG_OPTION = 256, MOST_NAME_SIZE = 64 };

/* An option with no help takes that, and its upper limit, from the library's setting of its name.
 */
static struct {
    unsigned flag; /* 0 for an option of every command. */
    cli_option option;
} shared_options[] = {
    {CLI_SHAPE,
     {"shape", CLI_TEXT, "FILE", .help = "the board is this shape of '.', '#', 'X' and '_'",
      .use = {.access = CLI_READS_FILE}}},
    {CLI_HEXAGONAL,
     {"triangle", CLI_INTEGER, "N", "the board is a triangle of hexagons, of side N", .least = 1,
      .most = GRIDCERT_MAX_SIDE}},
    {CLI_HEXAGONAL,
     {"hexagon", CLI_INTEGER, "N", "the board is a hexagon of hexagons, of side N", .least = 1,
      .most = GRIDCERT_MAX_HEXAGON}},
    {CLI_MODEL,
     {"model", CLI_TEXT, "FILE",
      .help = "in place of a board and a rule, the 0/1 model in this OPB file",
      .use = {.access = CLI_READS_FILE}}},
    {CLI_TRIANGLES,
     {"triangles", CLI_TEXT, "A..B", .help = "the triangles of hexagons with these sides"}},
    {CLI_RULE,
     {"run", CLI_INTEGER, "K", "forbid a run of K Xs (default 3)", .least = GRIDCERT_MIN_RUN,
      .most = GRIDCERT_MAX_RUN}},
    {CLI_RULE,
     {"rule", CLI_TEXT, "NAME|FILE|LINE",
      .help = "obey this rule, and any others; see 'gridcert rules'",
      .use = {.access = CLI_READS_RULE}, .repeat = CLI_LISTED}},
    /* In the order of gridcert_wrap. */
    {CLI_WRAP,
     {"wrap", CLI_CHOICE, "none|length|height|both",
      .help = "join opposite edges: a cylinder or a torus", .repeat = CLI_JOINED}},
    {CLI_BLANKS, {"blanks", CLI_FLAG, .help = "report the fewest empty cells, not the most Xs"}},
    {CLI_THEOREM,
     {"theorem", CLI_TEXT, "FILE", .help = "check this theorem, and answer from it",
      .use = {.access = CLI_READS_FILE}}},
    {CLI_FROM,
     {"from", CLI_TEXT, "FILE", .help = "start the search from this legal board",
      .use = {.access = CLI_READS_FILE}}},
    /* In the order of gridcert_method. */
    {CLI_METHOD,
     {"method", CLI_CHOICE, "auto|dp|sat|ilp|theorem|all", .help = "how to prove (default auto)"}},
    {CLI_JSON, {"json", CLI_FLAG, .help = "print JSON"}},
    {CLI_SVG,
     {"svg", CLI_TEXT, "FILE", .help = "also draw a picture",
      .use = {CLI_WRITES_FILE, &gc_picture_form, .needs_place = true}}},
    {CLI_TIME_LIMIT, {"time-limit", CLI_SECONDS, .value = "SECONDS"}},
    {CLI_MEMORY_LIMIT, {"memory-limit", CLI_INTEGER, "MIB", .least = 1}},
    {CLI_THREADS, {"threads", CLI_INTEGER, "N", .least = 1}},
    {CLI_SEED, {"seed", CLI_INTEGER, .value = "N"}},
    {CLI_TUNING,
     {"set", CLI_TEXT, "NAME=VALUE", "change a setting; see 'gridcert settings'",
      .repeat = CLI_LISTED}},
    {CLI_TUNING,
     {"verbose", CLI_FLAG, .help = "say on stderr what each engine did and cost", .letter = 'v'}},
    {0, {"quiet", CLI_FLAG, .help = "print no comments and no progress", .letter = 'q'}},
    {0, {"help", CLI_FLAG, .help = "print this help", .letter = 'h'}},
    {0, {"version", CLI_FLAG, .help = "print the version"}},
};

static const cli_option *described(cli_option *option) {
    for (size_t k = 0; !option->help; k++) {
        const gridcert_setting setting = gridcert_setting_at(k);
        if (strcmp(setting.name, option->name) != 0) continue;
        option->help = setting.meaning;
        option->most = setting.most;
    }
    return option;
}

static void offer(cli_arguments *arguments, const cli_option *option) {
    for (int k = 0; k < arguments->value_count; k++)
        if (strcmp(arguments->values[k].option->name, option->name) == 0) return;
    assert(arguments->value_count < CLI_MAX_OPTIONS);
    arguments->values[arguments->value_count++].option = option;
}

static void offer_options(cli_arguments *arguments) {
    const cli_command *command = arguments->command;
    for (const cli_option *option = command->options; option && option->name; option++)
        offer(arguments, option);
    for (size_t k = 0; k < sizeof shared_options / sizeof *shared_options; k++)
        if (!shared_options[k].flag || (shared_options[k].flag & command->shared))
            offer(arguments, described(&shared_options[k].option));
}

typedef struct {
    struct option names[CLI_MAX_OPTIONS + 1];
    char letters[2 * CLI_MAX_OPTIONS + 3];
} getopt_tables;

static void fill_tables(const cli_arguments *arguments, getopt_tables *tables) {
    /* Operands come back in order, and a missing value is told from an unknown option. */
    *tables = (getopt_tables){.letters = "-:"};
    size_t size = strlen(tables->letters);
    for (int k = 0; k < arguments->value_count; k++) {
        const cli_option *option = arguments->values[k].option;
        bool has_value = option->kind != CLI_FLAG;
        tables->names[k] = (struct option){option->name, has_value, NULL, FIRST_LONG_OPTION + k};
        if (option->letter) tables->letters[size++] = option->letter;
        if (option->letter && has_value) tables->letters[size++] = ':';
    }
}

static cli_value *value_for(cli_arguments *arguments, int code) {
    for (int k = 0; code && k < arguments->value_count; k++)
        if (code == FIRST_LONG_OPTION + k || code == arguments->values[k].option->letter)
            return &arguments->values[k];
    return NULL;
}

static gridcert_status take_integers(cli_value *entry, const char *what, char **words,
                                     gridcert_error *error) {
    const cli_option *option = entry->option;
    const char *text = entry->text, *name = option->value;
    for (int k = 0; k < CLI_MAX_NUMBERS; k++) {
        gridcert_status status =
            cli_number(text, what, option->least, option->most, &entry->numbers[k], error);
        name = strchr(name + 1, ' ');
        if (status || !name) return status;
        text = words[optind];
        if (!text) return gc_fail(error, GRIDCERT_BAD_INPUT, "%s needs %s", what, option->value);
        optind++;
    }
    return GRIDCERT_OK;
}

static gridcert_status take_value(cli_value *entry, const char *text, char **words,
                                  gridcert_error *error) {
    const cli_option *option = entry->option;
    entry->text = option->kind == CLI_FLAG ? "" : text;
    char what[64], *end;
    snprintf(what, sizeof what, "--%s", option->name);
    switch (option->kind) {
    case CLI_INTEGER:
        return take_integers(entry, what, words, error);
    case CLI_CHOICE:
        return cli_choice(entry->text, what, option->value, &entry->numbers[0], error);
    case CLI_SECONDS:
        entry->seconds = strtod(entry->text, &end);
        if (!*end && entry->seconds > 0 && isfinite(entry->seconds)) return GRIDCERT_OK;
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "%s must be a positive number of seconds, not '%s'", what, entry->text);
    case CLI_TEXT:
        if (*entry->text) return GRIDCERT_OK;
        return gc_fail(error, GRIDCERT_BAD_INPUT, "%s needs %s", what, option->value);
    default:
        return GRIDCERT_OK;
    }
}

static bool has_value_of(const cli_value *entry, const cli_value *other) {
    if (entry->option->kind != CLI_TEXT)
        return entry->seconds == other->seconds &&
               memcmp(entry->numbers, other->numbers, sizeof other->numbers) == 0;
    for (int k = 0; k < entry->text_count; k++)
        if (strcmp(entry->texts[k], other->text) == 0) return true;
    return false;
}

static gridcert_status add_value(cli_value *entry, const cli_value *given, gridcert_error *error) {
    const cli_option *option = entry->option;
    if (!entry->text) {
        *entry = *given;
    } else if (has_value_of(entry, given)) {
        return GRIDCERT_OK;
    } else if (option->repeat == CLI_JOINED && entry->numbers[0] && given->numbers[0]) {
        entry->numbers[0] |= given->numbers[0];
        return GRIDCERT_OK;
    } else if (option->repeat != CLI_LISTED) {
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "--%s is given twice with different values, '%s' and '%s'; give it once",
                       option->name, entry->text, given->text);
    }
    if (entry->text_count == CLI_MAX_TEXTS)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "--%s is given more than %d times", option->name,
                       CLI_MAX_TEXTS);
    entry->texts[entry->text_count++] = given->text;
    return GRIDCERT_OK;
}

static gridcert_status take_text(cli_value *entry, const char *text, char **words,
                                 gridcert_error *error) {
    cli_value given = {.option = entry->option};
    GC_TRY(take_value(&given, text, words, error));
    return add_value(entry, &given, error);
}

/* A limit is taken as its own option is. */
static gridcert_status take_setting(cli_arguments *arguments, const cli_value *settings,
                                    const char *text, char **words, gridcert_error *error) {
    const size_t size = strcspn(text, "=");
    if (!text[size])
        return gc_fail(error, GRIDCERT_BAD_INPUT, "--set needs NAME=VALUE, not '%s'", text);
    for (int k = 0; k < settings->text_count; k++)
        if (strncmp(settings->texts[k], text, size + 1) == 0 &&
            strcmp(settings->texts[k], text) != 0)
            return gc_fail(error, GRIDCERT_BAD_INPUT, "--set has both '%s' and '%s'; give one",
                           settings->texts[k], text);
    char name[MOST_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)size, text);
    GC_TRY(gridcert_options_set(&arguments->tuned, name, text + size + 1, error));
    for (cli_value *entry = arguments->values; entry < arguments->values + arguments->value_count;
         entry++)
        if (entry->option->kind != CLI_TEXT && strcmp(entry->option->name, name) == 0)
            return take_text(entry, text + size + 1, words, error);
    return GRIDCERT_OK;
}

static gridcert_status take_option(cli_arguments *arguments, int code, const char *word,
                                   char **words, gridcert_error *error) {
    cli_value *entry = value_for(arguments, code == ':' ? optopt : code);
    if (!entry)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "%s takes no option '%s'",
                       arguments->command->name, word);
    if (code == ':')
        return gc_fail(error, GRIDCERT_BAD_INPUT, "--%s needs %s", entry->option->name,
                       entry->option->value);
    GC_TRY(take_text(entry, optarg, words, error));
    if (strcmp(entry->option->name, "set") != 0) return GRIDCERT_OK;
    return take_setting(arguments, entry, optarg, words, error);
}

static gridcert_status check_complete(const cli_arguments *arguments, gridcert_error *error) {
    const cli_command *command = arguments->command;
    if (command->takes_program && !(arguments->program && arguments->program[0]))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "%s needs '-- COMMAND...' at the end",
                       command->name);
    if (arguments->operand_count > command->most_operands)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "unexpected argument '%s'",
                       arguments->operands[command->most_operands]);
    if (arguments->operand_count < command->least_operands)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "an argument is missing");
    for (int k = 0; k < arguments->value_count; k++) {
        const cli_option *option = arguments->values[k].option;
        if (option->required && !arguments->values[k].text)
            return gc_fail(error, GRIDCERT_BAD_INPUT, "%s needs --%s %s", command->name,
                           option->name, option->value);
    }
    return GRIDCERT_OK;
}

gridcert_status cli_parse(const cli_command *command, int count, char **words,
                          cli_arguments *arguments, gridcert_error *error) {
    *arguments = (cli_arguments){.command = command, .operands = words + 1};
    offer_options(arguments);
    getopt_tables tables;
    fill_tables(arguments, &tables);
    while (optind < count && strcmp(words[optind], "--") != 0) {
        char *word = words[optind];
        /* A negative number is an operand, so that its range check can name it. */
        if (word[0] != '-' || !word[1] || isdigit((unsigned char)word[1])) {
            arguments->operands[arguments->operand_count++] = words[optind++];
            continue;
        }
        int code = getopt_long(count, words, tables.letters, tables.names, NULL);
        gridcert_status status = take_option(arguments, code, word, words, error);
        if (status || cli_given(arguments, "help") || cli_given(arguments, "version"))
            return status;
    }
    if (optind < count && command->takes_program) arguments->program = words + optind + 1;
    while (!command->takes_program && ++optind < count)
        arguments->operands[arguments->operand_count++] = words[optind];
    return check_complete(arguments, error);
}
