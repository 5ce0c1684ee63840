#include "src/cli/parse.h"

#include "models/base/parallel.h"

#include <assert.h>
#include <ctype.h>
#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_LONG_OPTION = 256, MAX_MIB = 1 << 30 };

static const struct {
    unsigned flag; /* 0 for an option of every command. */
    cli_option option;
} shared_options[] = {
    {CLI_SHAPE,
     {"shape", CLI_TEXT, "FILE", .help = "the board is this shape of '.', '#' and 'X'",
      .use = {.access = CLI_READS_FILE}}},
    {CLI_RULE,
     {"run", CLI_INTEGER, "K", "forbid a run of K Xs (default 3)", .least = GRIDCERT_MIN_RUN,
      .most = GRIDCERT_MAX_RUN}},
    {CLI_RULE,
     {"rule", CLI_TEXT, "NAME|FILE", .help = "forbid these patterns; see 'gridcert rules'",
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
    {CLI_TIME_LIMIT, {"time-limit", CLI_SECONDS, "SECONDS", .help = "give up after this long"}},
    {CLI_MEMORY_LIMIT,
     {"memory-limit", CLI_INTEGER, "MIB", "give up rather than use more memory", .least = 1,
      .most = MAX_MIB}},
    {CLI_THREADS,
     {"threads", CLI_INTEGER, "N", "use N threads (default: one per core)", .least = 1,
      .most = GC_MAX_THREADS}},
    {CLI_SEED, {"seed", CLI_INTEGER, "N", "seed random choices (default 0)", .most = INT64_MAX}},
    {0, {"quiet", CLI_FLAG, .help = "print no comments and no progress", .letter = 'q'}},
    {0, {"help", CLI_FLAG, .help = "print this help", .letter = 'h'}},
    {0, {"version", CLI_FLAG, .help = "print the version"}},
};

static void offer(cli_arguments *arguments, const cli_option *option) {
    for (int k = 0; k < arguments->setting_count; k++)
        if (strcmp(arguments->settings[k].option->name, option->name) == 0) return;
    assert(arguments->setting_count < CLI_MAX_OPTIONS);
    arguments->settings[arguments->setting_count++].option = option;
}

static void offer_options(cli_arguments *arguments) {
    const cli_command *command = arguments->command;
    for (const cli_option *option = command->options; option && option->name; option++)
        offer(arguments, option);
    for (size_t k = 0; k < sizeof shared_options / sizeof *shared_options; k++)
        if (!shared_options[k].flag || (shared_options[k].flag & command->shared))
            offer(arguments, &shared_options[k].option);
}

typedef struct {
    struct option names[CLI_MAX_OPTIONS + 1];
    char letters[2 * CLI_MAX_OPTIONS + 3];
} getopt_tables;

static void fill_tables(const cli_arguments *arguments, getopt_tables *tables) {
    /* Operands come back in order, and a missing value is told from an unknown option. */
    *tables = (getopt_tables){.letters = "-:"};
    size_t size = strlen(tables->letters);
    for (int k = 0; k < arguments->setting_count; k++) {
        const cli_option *option = arguments->settings[k].option;
        bool has_value = option->kind != CLI_FLAG;
        tables->names[k] = (struct option){option->name, has_value, NULL, FIRST_LONG_OPTION + k};
        if (option->letter) tables->letters[size++] = option->letter;
        if (option->letter && has_value) tables->letters[size++] = ':';
    }
}

static cli_setting *setting_for(cli_arguments *arguments, int code) {
    for (int k = 0; code && k < arguments->setting_count; k++)
        if (code == FIRST_LONG_OPTION + k || code == arguments->settings[k].option->letter)
            return &arguments->settings[k];
    return NULL;
}

static gridcert_status take_integers(cli_setting *setting, const char *what, char **words,
                                     gridcert_error *error) {
    const cli_option *option = setting->option;
    const char *text = setting->text, *name = option->value;
    for (int k = 0; k < CLI_MAX_NUMBERS; k++) {
        gridcert_status status =
            cli_number(text, what, option->least, option->most, &setting->numbers[k], error);
        name = strchr(name + 1, ' ');
        if (status || !name) return status;
        text = words[optind];
        if (!text) return gc_fail(error, GRIDCERT_BAD_INPUT, "%s needs %s", what, option->value);
        optind++;
    }
    return GRIDCERT_OK;
}

static gridcert_status take_value(cli_setting *setting, char **words, gridcert_error *error) {
    const cli_option *option = setting->option;
    setting->text = option->kind == CLI_FLAG ? "" : optarg;
    char what[64], *end;
    snprintf(what, sizeof what, "--%s", option->name);
    switch (option->kind) {
    case CLI_INTEGER:
        return take_integers(setting, what, words, error);
    case CLI_CHOICE:
        return cli_choice(setting->text, what, option->value, &setting->numbers[0], error);
    case CLI_SECONDS:
        setting->seconds = strtod(setting->text, &end);
        if (!*end && setting->seconds > 0 && isfinite(setting->seconds)) return GRIDCERT_OK;
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "%s must be a positive number of seconds, not '%s'", what, setting->text);
    case CLI_TEXT:
        if (*setting->text) return GRIDCERT_OK;
        return gc_fail(error, GRIDCERT_BAD_INPUT, "%s needs %s", what, option->value);
    default:
        return GRIDCERT_OK;
    }
}

static bool has_value_of(const cli_setting *setting, const cli_setting *other) {
    if (setting->option->kind != CLI_TEXT)
        return setting->seconds == other->seconds &&
               memcmp(setting->numbers, other->numbers, sizeof other->numbers) == 0;
    for (int k = 0; k < setting->text_count; k++)
        if (strcmp(setting->texts[k], other->text) == 0) return true;
    return false;
}

static gridcert_status add_value(cli_setting *setting, const cli_setting *given,
                                 gridcert_error *error) {
    const cli_option *option = setting->option;
    if (!setting->text) {
        *setting = *given;
    } else if (has_value_of(setting, given)) {
        return GRIDCERT_OK;
    } else if (option->repeat == CLI_JOINED && setting->numbers[0] && given->numbers[0]) {
        setting->numbers[0] |= given->numbers[0];
        return GRIDCERT_OK;
    } else if (option->repeat != CLI_LISTED) {
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "--%s is given twice with different values, '%s' and '%s'; give it once",
                       option->name, setting->text, given->text);
    }
    if (setting->text_count == CLI_MAX_TEXTS)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "--%s is given more than %d times", option->name,
                       CLI_MAX_TEXTS);
    setting->texts[setting->text_count++] = given->text;
    return GRIDCERT_OK;
}

static gridcert_status take_option(cli_arguments *arguments, int code, const char *word,
                                   char **words, gridcert_error *error) {
    cli_setting *setting = setting_for(arguments, code == ':' ? optopt : code);
    if (!setting)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "%s takes no option '%s'",
                       arguments->command->name, word);
    if (code == ':')
        return gc_fail(error, GRIDCERT_BAD_INPUT, "--%s needs %s", setting->option->name,
                       setting->option->value);
    cli_setting given = {.option = setting->option};
    GC_TRY(take_value(&given, words, error));
    return add_value(setting, &given, error);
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
    if (cli_given(arguments, "run") && cli_given(arguments, "rule"))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "give --run or --rule, not both");
    for (int k = 0; k < arguments->setting_count; k++) {
        const cli_option *option = arguments->settings[k].option;
        if (option->required && !arguments->settings[k].text)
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
